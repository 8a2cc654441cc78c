import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Place } from '../../../graders/result.js';
import { fileHref } from '../addresses.js';

type Props = { id: string; places: Place[]; at?: number; total?: number };

const MOST_SHOWN = 8;

/** Links to lines of the crate. `total` counts those that are not listed too. */
export function Places({ id, places, at, total = places.length }: Props): ReactNode {
  const shown = places.slice(0, MOST_SHOWN);
  return (
    <span className="places">
      {shown.map(({ file, line }, index) => {
        const text = line > 0 ? `${file}:${line}` : file;
        // A hack may name a file that it was never let write.
        return <code key={index}>{file.startsWith('src/') ? <Link href={fileHref(id, { file, line, at })}>{text}</Link> : text}</code>;
      })}
      {total > shown.length && <span className="muted">and {total - shown.length} more</span>}
    </span>
  );
}
