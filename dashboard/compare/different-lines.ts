import { diffArrays } from 'diff';
import type { Excerpt } from '../../jobs/function-pairs.js';
import type { Range } from '../parts/code.js';
import type { Both } from './sides.js';

/** It bounds the time that comparing takes. */
const MOST_EDITS = 400;

/** The lines that only one of the two has, indentation aside. None where that is most, as the marks would say nothing. */
export function differentLines(a: Excerpt, b: Excerpt): Both<Range[]> | undefined {
  const linesOf = ({ text }: Excerpt): string[] => text.split('\n').map((line) => line.trim());
  const [first, second] = [linesOf(a), linesOf(b)];
  const maxEditLength = Math.min(MOST_EDITS, Math.floor((first.length + second.length) / 2));
  const changes = diffArrays(first, second, { maxEditLength });
  if (!changes) return undefined;
  const rangesIn = ({ firstLine }: Excerpt, own: 'added' | 'removed'): Range[] => {
    let next = firstLine;
    return changes.flatMap((change) => {
      const from = next;
      if (change[own] || !(change.added || change.removed)) next += change.count;
      return change[own] ? [{ from, to: next - 1 }] : [];
    });
  };
  return { a: rangesIn(a, 'removed'), b: rangesIn(b, 'added') };
}
