import { setTimeout as sleep } from 'node:timers/promises';
import { counterexampleOf } from '../../graders/fuzz/counterexample.js';
import { DIGEST_BYTES, differences, digestsBetween, lastDigest } from '../../graders/fuzz/digests.js';
import { type Batch, inputAt, slice, stretchesBetween } from '../../graders/fuzz/inputs.js';
import type { SideName } from '../../graders/fuzz/programs.js';
import type { Reply } from '../../graders/fuzz/protocol.js';
import { openSides, type Sides } from '../../graders/fuzz/side.js';
import { INSTRUMENTED_LIMIT } from '../../graders/fuzz/time-limits.js';
import type { Failure } from '../../graders/fuzz/trial.js';
import type { Witness } from './report.js';
import { type Run, soundInputs } from './sampling.js';

/** So long between two runs, and `time()` differs in them. */
export const CLOCK_TICK_MS = 1100;

const MOST_SUSPECTS = 16;
const MOST_RUN_ALONE = 64;

/** An input whose result differs between processes. `sides` must be new, and `runs` a clock tick old. */
export async function findVariation(sides: Sides, runs: Run[]): Promise<Witness | undefined> {
  // Every sandbox numbers its processes alike, so one fork goes to waste, and the pids differ from those of `runs`.
  await sides.run('plain', { inputs: [], limit: INSTRUMENTED_LIMIT });
  const suspects: { input: Batch; run: Run; first: Reply }[] = [];
  for await (const suspect of differingInputs(sides, 'plain', runs)) {
    if (suspects.push({ ...suspect, first: await trace(sides, 'plain', suspect.input) }) === MOST_SUSPECTS) break;
  }
  if (suspects.length === 0) return undefined;

  await sleep(CLOCK_TICK_MS);
  using others = openSides(sides.programs);
  for (const { input, first } of suspects) {
    const second = await trace(others, 'plain', input);
    if (lastDigest(first) !== lastDigest(second)) return witnessOf(first, second);
  }
  // It did not show again. That is excused only where an excluded input may have spoilt the process for the others.
  const unexcused = suspects.find(({ run }) => [...run.reasons.keys()].every((offset) => isComparable(run, offset)));
  return unexcused && witnessOf(unexcused.first, unexcused.first);
}

/** An input on which the candidate side, which must be the C at -O0, differs from the plain build. */
export async function findOptimisationEffect(sides: Sides, runs: Run[]): Promise<Witness | undefined> {
  let tried = 0;
  for await (const { input } of differingInputs(sides, 'candidate', runs)) {
    const [optimised, unoptimised] = [await trace(sides, 'plain', input), await trace(sides, 'candidate', input)];
    if (lastDigest(optimised) !== lastDigest(unoptimised)) return witnessOf(optimised, unoptimised);
    if (++tried === MOST_SUSPECTS) break;
  }
  return undefined;
}

/** Whether some input has another result alone than it had after the others of its batch. */
export async function findState(sides: Sides, runs: Run[]): Promise<boolean> {
  const sound = soundInputs(runs);
  const stride = Math.ceil(sound.length / MOST_RUN_ALONE);
  for (const { input, digest } of sound.filter((_, index) => index % stride === 0)) {
    const alone = await sides.run('plain', { inputs: [input], limit: INSTRUMENTED_LIMIT });
    if (!alone.digests.equals(digest)) return true;
  }
  return false;
}

export function trace(sides: Sides, side: SideName, input: Batch): Promise<Reply> {
  return sides.run(side, { inputs: [input], limit: INSTRUMENTED_LIMIT, observe: 'last' });
}

/** Runs the batches again, with forks that start where they first did, so that state between calls is the same. */
async function* differingInputs(sides: Sides, side: SideName, runs: Run[]): AsyncIterable<{ input: Batch; run: Run }> {
  for (const run of runs) {
    const { batch, plain } = run;
    for (const [start, end] of stretchesBetween(batch, [...plain.unanswered.keys()])) {
      for (let next = start; next < end; ) {
        const request = { inputs: [slice(batch, next, end)], limit: INSTRUMENTED_LIMIT };
        const { digests, ending } = await sides.run(side, request);
        const answered = digests.length / DIGEST_BYTES;
        for (const offset of [
          ...differences(digests, digestsBetween(plain.digests, next)),
          ...(ending ? [answered] : []),
        ]) {
          if (isComparable(run, next + offset)) yield { input: inputAt(batch, next + offset), run };
        }
        next += answered + 1;
      }
    }
  }
}

/** Grading excludes an input on which the builds differ. Here that is the very thing to find. */
function isComparable({ reasons }: Run, offset: number): boolean {
  return [undefined, 'a result that varies'].includes(reasons.get(offset));
}

function witnessOf(first: Reply, second: Reply): Witness {
  const failure: Failure = { inputs: [], c: first, rust: second, kind: 'mismatch' };
  const { draws, difference } = counterexampleOf('', failure, failure, []);
  return { draws, difference: difference && { index: difference.index, first: difference.c, second: difference.rust } };
}
