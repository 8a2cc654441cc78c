import type { Corpus } from '../../corpora/corpus.js';
import type { Variant } from '../../corpora/variant.js';
import type { Machinery, OnActivity } from '../../graders/grader.js';

/** The corpus rewritten, and checked against the original. */
export async function checkedVariant(
  _original: Corpus,
  _recipe: Pick<Variant, 'operators' | 'seed'>,
  _machinery: Machinery,
  _onActivity?: OnActivity,
): Promise<Corpus> {
  throw new Error('unwritten');
}
