import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { CrateFile } from '../../../server/attempts/schema.js';
import { useApi } from '../../api.js';
import { Code } from '../../parts/code.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { useQueryValue, withQuery } from '../../url.js';
import { attemptApi, eventHref } from '../addresses.js';

type Props = { id: string; path: string; snapshot: number | null };

/** A whole file of a snapshot, opened at `?line=`. */
export function FileView({ id, path, snapshot }: Props): ReactNode {
  const [[at], [line]] = [useQueryValue('at'), useQueryValue('line')];
  const query = useApi<CrateFile>(withQuery(`${attemptApi(id)}/crate/file`, { path, at: snapshot ?? 0 }), {
    staleTime: 'static',
    placeholderData: (earlier) => (earlier?.path === path ? earlier : undefined),
  });
  const then = (
    <>
      As it stood at <Link href={eventHref(id, Number(at))}>this point of the transcript</Link>. It may have changed
      since.
    </>
  );
  return (
    <Card title={path} subtitle={at ? then : undefined}>
      <Loaded query={query}>{({ text }) => <Opened key={path} text={text} line={Number(line)} />}</Loaded>
    </Card>
  );
}

function Opened({ text, line }: { text: string; line: number }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    holder.current?.querySelector(`[data-number="${line}"]`)?.scrollIntoView({ block: 'center' });
  }, [line]);
  return (
    <div ref={holder}>
      <Code text={text} language="rust" firstLine={1} marked={{ from: line, to: line }} />
    </div>
  );
}
