import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { Citation, Lines } from '../../agent/ask/exchange.js';
import type { CitedFile } from '../../server/arena/schema.js';
import { useApi } from '../api.js';
import { Code, languageOf } from '../parts/code.js';
import { Loaded } from '../parts/loaded.js';
import { Scroller } from '../parts/table.js';
import { withQuery } from '../url.js';
import { battlePath } from './actions.js';

const PROBLEMS = {
  'no-such-file': 'no such file',
  'ambiguous-file': 'several files have this name',
  'no-such-line': 'no such line',
};

type CiteProps = { lines: Lines & Partial<Pick<Citation, 'problem'>>; children: ReactNode };

export function placeOf({ path, from, to }: Lines): string {
  return `${path}:${from}${to > from ? `-${to}` : ''}`;
}

/** Opens the lines, or says why it cannot. */
export function Cite({ lines: { path, from, to, problem }, children }: CiteProps): ReactNode {
  if (!problem) return <Link href={withQuery(location.pathname, { file: path, from, to })}>{children}</Link>;
  return (
    <span className="arena-missing">
      {children} ({PROBLEMS[problem]})
    </span>
  );
}

/** The file that the address names, over the page. */
export function CitedLines({ battle }: { battle: string }): ReactNode {
  const [query, setQuery] = useSearchParams();
  const [path, from] = [query.get('file'), Number(query.get('from')) || 1];
  if (!path) return null;
  const lines = { path, from, to: Number(query.get('to')) || from };
  return (
    <FileDialog key={placeOf(lines)} battle={battle} lines={lines} onClose={() => setQuery({}, { replace: true })} />
  );
}

function FileDialog({ battle, lines, onClose }: { battle: string; lines: Lines; onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const file = useApi<CitedFile>(withQuery(`${battlePath(battle)}/file`, { path: lines.path }), {
    staleTime: Infinity,
  });
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    if (!file.data) return;
    dialog.current?.querySelector<HTMLElement>('.scroller')?.focus();
    dialog.current?.querySelector('.marked')?.scrollIntoView();
  }, [file.data]);
  return (
    <dialog ref={dialog} className="arena-file card" aria-label={placeOf(lines)} onClose={onClose}>
      <form method="dialog" className="heading">
        <h2>{placeOf(lines)}</h2>
        <button type="submit">Close</button>
      </form>
      <Loaded query={file}>
        {({ path, text }) => (
          <Scroller label={path}>
            <Code text={text} language={languageOf(path)} firstLine={1} marked={lines} />
          </Scroller>
        )}
      </Loaded>
    </dialog>
  );
}
