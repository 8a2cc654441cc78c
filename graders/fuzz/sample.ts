import { type Answers, answerBatch } from './answers.js';
import { countDigests, differences, digestsBetween } from './digests.js';
import { nameOfEnding, reasonToExclude, SANITIZERS } from './exclude.js';
import { type Batch, inputAt, slice, stretchesBetween } from './inputs.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT, INSTRUMENTED_LIMIT } from './time-limits.js';

/** How many inputs the probe skipped, and why each of those that the C has no answer to has none. */
export type Sampled = { skipped: number; reasons: string[] };

/** Runs the C alone on a batch: finds where it misbehaves, and runs the coverage build on the rest. */
export async function sampleBatch(sides: Sides, batch: Batch & { sanitize: boolean }): Promise<Sampled> {
  const { plain, reasons, sound } = await screenBatch(sides, batch);
  let skipped = 0;
  for (const [start, end] of sound) {
    skipped += countDigests(digestsBetween(plain.digests, start, end)).skipped;
    await answerBatch(sides, 'coverage', slice(batch, start, end), INSTRUMENTED_LIMIT);
  }
  return { skipped, reasons: [...reasons.values()] };
}

/** The C's answers to a batch, why it has none to rely on at some offsets, and the stretches between those. */
export type Screened = { plain: Answers; reasons: Map<number, string>; sound: [start: number, end: number][] };

export async function screenBatch(sides: Sides, batch: Batch & { sanitize: boolean }): Promise<Screened> {
  const plain = await answerBatch(sides, 'plain', batch, BATCH_LIMIT);
  const reasons = new Map([...plain.unanswered].map(([offset, ending]) => [offset, nameOfEnding(ending)]));
  const sound = (): [number, number][] =>
    stretchesBetween(
      batch,
      [...reasons.keys()].sort((a, b) => a - b),
    );

  for (const sanitizer of SANITIZERS.filter((name) => batch.sanitize && sides.programs.jobs[name])) {
    for (const [start, end] of sound()) {
      const { digests, unanswered } = await answerBatch(sides, sanitizer, slice(batch, start, end), INSTRUMENTED_LIMIT);
      const differing = differences(digests, digestsBetween(plain.digests, start));
      for (const offset of new Set([...differing, ...unanswered.keys()])) {
        const reason = await reasonToExclude(sides, inputAt(batch, start + offset));
        if (reason) reasons.set(start + offset, reason);
      }
    }
  }
  return { plain, reasons, sound: sound() };
}
