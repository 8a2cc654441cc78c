import { oracleAnswers } from './answers.js';
import { confirm, type Suspect } from './confirm.js';
import { addExclusions, describeEnding, type Exclusions } from './exclude.js';
import { type Batch, inputAt, slice, stretchesBetween } from './inputs.js';
import { countSkips, DIGEST_BYTES, digestAt } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT } from './time-limits.js';
import type { Failure } from './trial.js';

/** `inputs` were compared and count. Up to and including the failure, if there is one. */
export type Tally = { inputs: number; skipped: number; exclusions: Exclusions; failure?: Failure };

/** Compares the Rust with the C on one batch, and stops at the first confirmed failure. */
export async function compareBatch(sides: Sides, batch: Batch): Promise<Tally> {
  const { digests, unanswered } = await oracleAnswers(sides, batch);
  const tally: Tally = { inputs: 0, skipped: 0, exclusions: {} };
  for (const [start, end] of stretchesBetween(batch, [...unanswered.keys()])) {
    for (let next = start; next < end && !tally.failure; ) {
      next += await compareInOneFork(sides, slice(batch, next, end), digests.subarray(next * DIGEST_BYTES), tally);
    }
  }
  for (const ending of unanswered.values()) addExclusions(tally.exclusions, { [describeEnding(ending)]: 1 });
  return tally;
}

/** Adds to the tally, and returns how many inputs the fork got to. */
async function compareInOneFork(sides: Sides, batch: Batch, expected: Buffer, tally: Tally): Promise<number> {
  const { digests, ending } = await sides.run('candidate', { inputs: [batch], limit: BATCH_LIMIT });
  const answered = digests.length / DIGEST_BYTES;
  const reached = answered + (ending ? 1 : 0);

  let counted = 0;
  const countAgreedUpTo = (end: number): void => {
    const skipped = countSkips(digests.subarray(counted * DIGEST_BYTES, end * DIGEST_BYTES));
    tally.skipped += skipped;
    tally.inputs += end - counted - skipped;
    counted = end + 1;
  };

  for (const offset of [...differences(digests, expected), ...(ending ? [answered] : [])]) {
    countAgreedUpTo(offset);
    const suspect: Suspect = {
      input: inputAt(batch, offset),
      history: slice(batch, 0, offset),
      expected: digestAt(expected, offset),
      ending: offset === answered ? ending : null,
    };
    const finding = await confirm(sides, suspect);
    if (finding.type === 'excluded') addExclusions(tally.exclusions, { [finding.reason]: 1 });
    else if (finding.type === 'agreed' && finding.skipped) tally.skipped++;
    else tally.inputs++;
    if (finding.type === 'failed') {
      tally.failure = finding.failure;
      return offset + 1;
    }
  }
  countAgreedUpTo(reached);
  return reached;
}

/** The offsets at which `digests` differs from the start of `expected`. */
export function differences(digests: Buffer, expected: Buffer): number[] {
  if (digests.equals(expected.subarray(0, digests.length))) return [];
  const offsets = Array.from({ length: digests.length / DIGEST_BYTES }, (_, offset) => offset);
  return offsets.filter((offset) => digestAt(digests, offset) !== digestAt(expected, offset));
}
