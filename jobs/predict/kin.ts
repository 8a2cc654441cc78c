import type { Corpus } from '../../corpora/corpus.js';
import { reachable, sum } from '../../system/collections.js';
import type { Weighed } from './functions.js';

export type Named = Pick<Corpus, 'name' | 'hash' | 'variant'>;

/** The names and hashes of a corpus's versions, copies and variants, and of theirs in turn. */
export function familyOf(corpus: Named, known: Named[]): (other: Named) => boolean {
  const linked = known.map(marksOf);
  const marks = reachable(marksOf(corpus), (mark) => linked.filter((each) => each.includes(mark)).flat());
  return (other) => marksOf(other).some((mark) => marks.has(mark));
}

/** Whether most of either's lines are in functions that the other has too, as in a fork under another name. */
export function haveSameCode(a: Weighed[], b: Weighed[]): boolean {
  const shareIn = (own: Weighed[], other: Weighed[]): number => {
    const texts = new Set(other.map(({ text }) => text));
    return sum(own.filter(({ text }) => texts.has(text)).map(({ share }) => share));
  };
  return Math.max(shareIn(a, b), shareIn(b, a)) > 0.5;
}

function marksOf({ name, hash, variant }: Named): string[] {
  return [name, hash, ...(variant ? [variant.of, variant.hash] : [])];
}
