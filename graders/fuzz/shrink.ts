import type { Counterexample } from '../result.js';
import { counterexampleOf } from './counterexample.js';
import { reasonToExclude } from './exclude.js';
import { type Batch, type Inputs, inputAt, slice, type Tape } from './inputs.js';
import { lastDigest } from './protocol.js';
import type { Sides } from './side.js';
import { simplify } from './simplify.js';
import { BATCH_LIMIT, shrinkingLimit } from './time-limits.js';
import { type Failure, failureOf, runTrial } from './trial.js';

const MOST_TRIALS = 2000;
const MOST_CPU_MS = 6000;

/** A fork that ends early does not say what it cost. These kinds cost much, and this is about how much. */
const COST_MS: Partial<Record<Failure['kind'], number>> = { hang: 150, memory: 500, 'stack-overflow': 150 };

/** No more of a failure's earlier inputs than this are spelled out. */
const MOST_EARLIER_SHOWN = 8;

/** Makes a confirmed failure as small as a fixed budget allows, and puts it in words. */
export async function shrink(sides: Sides, failure: Failure): Promise<Counterexample> {
  const [history, input] = failure.inputs as [Batch, Batch?];
  if (!input) return counterexampleOf(await shrinkInput(sides, failure), failure, []);

  const shortest = await shrinkHistory(sides, failure, history, input);
  const [kept] = shortest.inputs as [Batch];
  const earlier = [];
  for (let offset = Math.max(0, kept.count - MOST_EARLIER_SHOWN); offset < kept.count; offset++) {
    earlier.push(
      (await sides.run('plain', { inputs: [inputAt(kept, offset)], limit: BATCH_LIMIT, trace: true })).draws,
    );
  }
  return counterexampleOf(shortest, failure, earlier);
}

async function shrinkInput(sides: Sides, failure: Failure): Promise<Failure> {
  // A tape gives both sides the same values, which would hide that they draw differently.
  if (failure.kind === 'draws' || failure.kind === 'varies') return failure;
  // The sanitizers are slow, so they check each step only if the quick way ends on an excluded input.
  for (const checksEachStep of [false, true]) {
    const tape = await simplifyFailure(sides, failure, checksEachStep);
    if (await reasonToExclude(sides, tape)) continue;
    return failureOf(await runTrial(sides, [tape])) ?? failure;
  }
  return failure;
}

function simplifyFailure(sides: Sides, failure: Failure, checksEachStep: boolean): Promise<Tape> {
  // Filling the stack or the memory takes time, and must not pass for a hang.
  const allowance = failure.kind === 'hang' ? 0 : (COST_MS[failure.kind] ?? 0);
  const limits = {
    c: shrinkingLimit(failure.c.cpuMs),
    rust: (oracleMs: number) => shrinkingLimit(oracleMs + allowance),
  };
  const spent = { trials: 0, cpuMs: 0 };
  return simplify(failure.c.draws, async (tape) => {
    if (spent.trials++ >= MOST_TRIALS || spent.cpuMs >= MOST_CPU_MS) return 'spent';
    const trial = await runTrial(sides, [tape], limits);
    const again = failureOf(trial);
    const endedEarlyMs = again ? (COST_MS[again.kind] ?? 0) : 0;
    spent.cpuMs += trial ? trial.c.cpuMs + trial.rust.cpuMs + endedEarlyMs : limits.c.baseMs;
    if (again?.kind !== failure.kind || (checksEachStep && (await reasonToExclude(sides, tape)))) return undefined;
    return again.c.draws;
  });
}

/** Halves the earlier inputs from either end, for as long as the last one still fails. */
async function shrinkHistory(sides: Sides, failure: Failure, history: Batch, input: Inputs): Promise<Failure> {
  let [best, kept] = [failure, history];
  const keeps = async (shorter: Batch): Promise<boolean> => {
    const again = failureOf(await runTrial(sides, [shorter, input]));
    const hasSameAnswer = again !== undefined && lastDigest(again.c) === lastDigest(failure.c);
    if (hasSameAnswer) [best, kept] = [again, shorter];
    return hasSameAnswer;
  };
  for (let size = history.count >> 1; size > 0; size = Math.min(size, kept.count) >> 1) {
    while (size < kept.count && ((await keeps(slice(kept, size))) || (await keeps(slice(kept, 0, kept.count - size)))));
  }
  return best;
}
