import { oracleAnswers } from './answers.js';
import { confirm } from './confirm.js';
import { countDigests, DIGEST_BYTES, differences, digestAt, digestsBetween, lastDigest } from './digests.js';
import { nameOfEnding } from './exclude.js';
import { type Batch, inputAt, slice } from './inputs.js';
import type { Reply } from './protocol.js';
import type { Sides } from './side.js';
import { addTally, emptyTally, type Tally } from './tally.js';
import { BATCH_LIMIT } from './time-limits.js';

const MANY_SUSPECTS = 16;

/** Compares the Rust with the C on one batch, and stops at the first confirmed failure. */
export async function compareBatch(sides: Sides, batch: Batch): Promise<Tally> {
  const { stretches, unanswered, sketch, product, digests } = await oracleAnswers(sides, batch);
  const tally: Tally = { ...emptyTally(), sketch, product };
  for (const { start, end, fingerprint, counts } of stretches) {
    for (let next = start; next < end && !tally.failure; ) {
      const inFork = slice(batch, next, end);
      const request = { inputs: [inFork], limit: BATCH_LIMIT };
      const reply = await (next === start
        ? sides.runExpecting('candidate', { ...request, expected: fingerprint })
        : sides.run('candidate', request));
      if (!reply) {
        addTally(tally, counts);
        break;
      }
      addTally(tally, await examine(sides, inFork, reply, digestsBetween(await digests(), next)));
      next += reply.digests.length / DIGEST_BYTES + 1;
    }
  }
  for (const ending of unanswered.values()) {
    if (!ending.isRepeat) addTally(tally, { exclusions: { [nameOfEnding(ending)]: 1 } });
  }
  return tally;
}

/** Goes through one fork's answers, and confirms each that is not the C's, and the input that it ended on. */
async function examine(sides: Sides, batch: Batch, { digests, ending }: Reply, expected: Buffer): Promise<Tally> {
  const tally = emptyTally();
  const answered = digests.length / DIGEST_BYTES;
  let counted = 0;
  for (const offset of [...(await suspectsAmong(sides, batch, digests, expected)), ...(ending ? [answered] : [])]) {
    addTally(tally, countDigests(digestsBetween(digests, counted, offset)));
    counted = offset + 1;
    const finding = await confirm(sides, {
      input: inputAt(batch, offset),
      history: slice(batch, 0, offset),
      expected: digestAt(expected, offset),
      found: ending && offset === answered ? ending : digestAt(digests, offset),
    });
    if (addTally(tally, finding).failure) return tally;
  }
  return addTally(tally, countDigests(digestsBetween(digests, counted)));
}

/** Where the C keeps state, nearly every answer differs. One fork for each input clears those far sooner than trials. */
async function suspectsAmong(sides: Sides, batch: Batch, digests: Buffer, expected: Buffer): Promise<number[]> {
  const suspects = differences(digests, expected);
  const [first = 0] = suspects;
  const alone = (inputs: Batch): Promise<Reply> =>
    sides.run('plain', { inputs: [inputs], limit: BATCH_LIMIT, isolates: true });
  if (suspects.length < MANY_SUSPECTS || lastDigest(await alone(inputAt(batch, first))) !== digestAt(digests, first))
    return suspects;
  const afresh = await alone(slice(batch, 0, digests.length / DIGEST_BYTES));
  return afresh.ending
    ? suspects
    : suspects.filter((offset) => digestAt(afresh.digests, offset) !== digestAt(digests, offset));
}
