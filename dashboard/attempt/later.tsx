import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useQueryValue, withQuery } from '../url.js';

/** For a list whose page is named by `?after=`. */
export function LaterLinks({ next }: { next: number | null }): ReactNode {
  const [[path], [after]] = [useLocation(), useQueryValue('after')];
  if (!after && next === null) return null;
  return (
    <div className="controls">
      {after && <Link href={path}>Back to the first</Link>}
      {next !== null && <Link href={withQuery(path, { after: next })}>Later ones</Link>}
    </div>
  );
}
