import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { Diff } from '../../../server/attempts/schema.js';
import { sum } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import { useApi } from '../../api.js';
import { highlightLines } from '../../parts/code.js';
import { Loaded } from '../../parts/loaded.js';
import { withQuery } from '../../url.js';
import { attemptApi, fileHref } from '../addresses.js';
import { useFold } from '../folded.js';

type FileDiff = Diff['files'][number];
type Hunk = FileDiff['hunks'][number];

const LINES_WHILE_FOLDED = 14;
const KINDS: Record<string, string> = { '+': 'line added', '-': 'line removed' };

/** What the snapshot at this sequence changed. */
export function DiffView({ id, at }: { id: string; at: number }): ReactNode {
  const query = useApi<Diff>(withQuery(`${attemptApi(id)}/crate/diff`, { at }), {
    staleTime: 'static',
    gcTime: 30_000,
  });
  return (
    <Loaded query={query}>
      {({ files }) => files.map((file) => <FileView key={file.path} id={id} at={at} file={file} />)}
    </Loaded>
  );
}

function FileView({ id, at, file }: { id: string; at: number; file: FileDiff }): ReactNode {
  const { path, change, added, removed, hunks, isCut } = file;
  const total = sum(hunks.map(({ lines }) => lines.length));
  const isLong = total > LINES_WHILE_FOLDED + 2;
  const [isOpen, button] = useFold(count(total, 'line'));
  const shown = useMemo(() => (isLong && !isOpen ? firstLines(hunks) : hunks), [hunks, isLong, isOpen]);
  return (
    <div className="diff folded">
      <div className="controls aside">
        <code>
          {change === 'deleted' ? (
            path
          ) : (
            <Link href={fileHref(id, { file: path, line: change === 'changed' ? hunks[0]?.newStart : undefined, at })}>
              {path}
            </Link>
          )}
        </code>
        {change !== 'changed' && <span className="muted">{change}</span>}
        {added > 0 && <ins>+{added}</ins>}
        {removed > 0 && <del>−{removed}</del>}
        {isCut && <span className="muted">too large to show in full</span>}
      </div>
      {shown.map((hunk) => (
        <HunkView key={hunk.newStart} hunk={hunk} />
      ))}
      {isLong && button}
    </div>
  );
}

function firstLines(hunks: Hunk[]): Hunk[] {
  let room = LINES_WHILE_FOLDED;
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.slice(0, room);
    room -= lines.length;
    return lines.length > 0 ? [{ ...hunk, lines }] : [];
  });
}

/** Each side is highlighted as the whole that it was. */
function HunkView({ hunk: { oldStart, newStart, lines } }: { hunk: Hunk }): ReactNode {
  const sideWithout = (sign: string): ReactNode[][] =>
    highlightLines(lines.flatMap((line) => (line[0] === sign ? [] : line.slice(1))).join('\n'), 'rust');
  const [before, after] = [sideWithout('+'), sideWithout('-')];
  let [old, fresh] = [0, 0];
  return (
    <pre className="code">
      {lines.map((line) => {
        const sign = line.charAt(0);
        const [number, pieces] = sign === '-' ? [oldStart + old, before[old]] : [newStart + fresh, after[fresh]];
        if (sign !== '+') old++;
        if (sign !== '-') fresh++;
        return (
          <span key={sign + number} className={KINDS[sign] ?? 'line'} data-number={number}>
            <span data-sign={sign}>
              {pieces}
              {'\n'}
            </span>
          </span>
        );
      })}
    </pre>
  );
}
