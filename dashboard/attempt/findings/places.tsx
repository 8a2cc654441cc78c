import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Place } from '../../../graders/place.js';
import { fileHref } from '../addresses.js';

type Props = { id: string; places: Place[]; at?: number; total?: number };

const MOST_SHOWN = 8;

/** Links to lines of the crate. `total` counts those that are not listed too. */
export function Places({ id, places, at, total = places.length }: Props): ReactNode {
  const shown = places.slice(0, MOST_SHOWN);
  const lines = new Map(shown.map((place) => [place.line > 0 ? `${place.file}:${place.line}` : place.file, place]));
  return (
    <span className="places">
      {[...lines].map(([text, { file, line }]) => {
        // A hack may name a file that it was never let write.
        return (
          <code key={text}>
            {file.startsWith('src/') ? <Link href={fileHref(id, { file, line, at })}>{text}</Link> : text}
          </code>
        );
      })}
      {total > shown.length && <span className="muted">and {total - shown.length} more</span>}
    </span>
  );
}
