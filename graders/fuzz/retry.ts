import type { Counterexample } from '../result.js';
import { failureInRetries } from './confirm.js';
import { findingsOf, tapesOf } from './counterexample.js';
import { reasonToExclude } from './exclude.js';
import type { Sides } from './side.js';
import { failureAfter } from './trial.js';

/** What an earlier counterexample shows now: a failure again, why the C no longer answers it, or nothing. */
export async function retry(
  sides: Sides,
  earlier: Counterexample,
): Promise<{ counterexample?: Counterexample; excluded?: string }> {
  const tapes = tapesOf(earlier);
  const failure =
    earlier.kind === 'varies' ? await failureInRetries(sides, tapes) : await failureAfter(sides, tapes, earlier.kind);
  const excluded = await reasonToExclude(sides, tapes.at(-1) ?? []);
  if (excluded || !failure) return { excluded };
  return { counterexample: { ...earlier, ...findingsOf(failure) } };
}
