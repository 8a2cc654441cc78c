import { countDigests } from '../../graders/fuzz/digests.js';
import type { Sides } from '../../graders/fuzz/side.js';
import { type Run, soundInputs } from './sampling.js';
import { trace } from './stability.js';

/** What a probe's inputs come to, of those that are neither skipped nor excluded. */
export type Results = 'several' | 'one' | 'empty' | 'none';

export async function resultsOf(sides: Sides, runs: Run[]): Promise<Results> {
  const [first, ...rest] = soundInputs(runs).filter(({ digest }) => countDigests(digest).inputs > 0);
  if (!first) return 'none';
  if (rest.some(({ digest }) => !digest.equals(first.digest))) return 'several';
  return (await trace(sides, 'plain', first.input)).emits.length > 0 ? 'one' : 'empty';
}
