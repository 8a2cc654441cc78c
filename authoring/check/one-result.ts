import { countDigests } from '../../graders/fuzz/digests.js';
import { screenBatch } from '../../graders/fuzz/sample.js';
import type { Sides } from '../../graders/fuzz/side.js';
import { type Answered, type Sampling, soundInputs } from './sampling.js';
import { trace } from './stability.js';

/** What a probe's inputs come to, of those that are neither skipped nor excluded. */
export type Results = 'several' | 'one' | 'empty' | 'none';

export async function resultsOf(sides: Sides, sampling: Sampling): Promise<Results> {
  let first: Answered | undefined;
  for await (const answered of answersTo(sides, sampling)) {
    if (countDigests(answered.digest).inputs === 0) continue;
    first ??= answered;
    if (!answered.digest.equals(first.digest)) return 'several';
  }
  if (!first) return 'none';
  return (await trace(sides, 'plain', first.input)).emits.length > 0 ? 'one' : 'empty';
}

/** A dear probe's sample has only short inputs, which may all come to the same. Longer ones are run as needed. */
async function* answersTo(sides: Sides, { sample, pool, trusted }: Sampling): AsyncIterable<Answered> {
  yield* soundInputs([...sample, ...pool]);
  for (const batch of trusted) {
    yield* soundInputs([{ batch, ...(await screenBatch(sides, { ...batch, sanitize: false })) }]);
  }
}
