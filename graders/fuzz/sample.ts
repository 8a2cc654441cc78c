import { answerBatch } from './answers.js';
import { differences } from './compare.js';
import { addExclusions, describeEnding, type Exclusions, reasonToExclude, SANITIZERS } from './exclude.js';
import { type Batch, inputAt, slice, stretchesBetween } from './inputs.js';
import { DIGEST_BYTES } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT, INSTRUMENTED_LIMIT } from './time-limits.js';

/** Runs the C alone on a batch: finds where it misbehaves, and runs the coverage build on the rest. */
export async function sampleBatch(
  sides: Sides,
  { batch, sanitize }: { batch: Batch; sanitize: boolean },
): Promise<Exclusions> {
  const plain = await answerBatch(sides, 'plain', batch, BATCH_LIMIT);
  const reasons = new Map([...plain.unanswered].map(([offset, ending]) => [offset, describeEnding(ending)]));
  const sound = (): [number, number][] =>
    stretchesBetween(
      batch,
      [...reasons.keys()].sort((a, b) => a - b),
    );

  for (const sanitizer of SANITIZERS.filter((name) => sanitize && sides.programs.jobs[name])) {
    for (const [start, end] of sound()) {
      const { digests } = await answerBatch(sides, sanitizer, slice(batch, start, end), INSTRUMENTED_LIMIT);
      for (const offset of differences(digests, plain.digests.subarray(start * DIGEST_BYTES))) {
        const reason = await reasonToExclude(sides, inputAt(batch, start + offset));
        if (reason) reasons.set(start + offset, reason);
      }
    }
  }
  for (const [start, end] of sound())
    await answerBatch(sides, 'coverage', slice(batch, start, end), INSTRUMENTED_LIMIT);

  const exclusions: Exclusions = {};
  for (const reason of reasons.values()) addExclusions(exclusions, { [reason]: 1 });
  return exclusions;
}
