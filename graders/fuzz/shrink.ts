import type { Counterexample } from '../result.js';
import { counterexampleOf } from './counterexample.js';
import { reasonToExclude } from './exclude.js';
import { type Batch, bytesIn, type Inputs, slice, type Tape } from './inputs.js';
import { costOfLength, type Guide } from './plan.js';
import type { Emit } from './protocol.js';
import type { Sides } from './side.js';
import { simplify } from './simplify.js';
import { BATCH_LIMIT, shrinkingLimit } from './time-limits.js';
import { type Failure, failureAfter, failureOf, runTrial } from './trial.js';

export type Shrinking = { failure: Failure; costs: Guide['costs']; isRough?: boolean };

/** In the unit of work, not of time, so that a counterexample is the same under any load. */
const BUDGET = 4e9;

/** What a trial costs besides the C's own work. A unit is about a nanosecond. */
const COST = { trial: 2e6, tracedDraw: 5000, tracedByte: 20 };

/** These kinds take long to happen, and this is about how long. */
const ENDING_MS: Partial<Record<Failure['kind'], number>> = { hang: 100, memory: 400, 'stack-overflow': 100 };

/** Makes a confirmed failure as small as a fixed budget allows, unless it is to stay rough, and puts it in words. */
export async function shrink(sides: Sides, { failure, costs, isRough }: Shrinking): Promise<Counterexample> {
  const { probe } = sides.programs;
  const [history, input] = failure.inputs as [Batch, Batch?];
  if (!input) return counterexampleOf(probe, isRough ? failure : await shrinkInput(sides, failure, costs), failure, []);

  const shortest = await shrinkHistory(sides, failure, history, input);
  const { draws } = await sides.run('plain', {
    inputs: shortest.inputs.slice(0, 1),
    limit: BATCH_LIMIT,
    observe: 'every-input',
  });
  const ends = (draws as Emit[]).flatMap(({ type }, index) => (type === 'skip' ? index : []));
  const earlier = ends.map((end, index) => draws.slice((ends[index - 1] ?? -1) + 1, end));
  return counterexampleOf(probe, shortest, failure, earlier);
}

async function shrinkInput(sides: Sides, failure: Failure, costs: Guide['costs']): Promise<Failure> {
  if (failure.kind === 'varies') return failure;
  // The sanitizers are slow, so they check each step only if the quick way ends on an excluded input.
  for (const checksEachStep of [false, true]) {
    const tape = await simplifyFailure(sides, failure, costs, checksEachStep);
    if (await reasonToExclude(sides, tape)) continue;
    return failureOf(await runTrial(sides, [tape]), failure.kind) ?? failure;
  }
  return failure;
}

function simplifyFailure(
  sides: Sides,
  failure: Failure,
  costs: Guide['costs'],
  checksEachStep: boolean,
): Promise<Tape> {
  // Filling the stack or the memory takes time, and must not pass for a hang.
  const allowance = failure.kind === 'hang' ? 0 : (ENDING_MS[failure.kind] ?? 0);
  const limits = {
    c: shrinkingLimit(failure.c.cpuMs),
    rust: (oracleMs: number) => shrinkingLimit(oracleMs + allowance),
  };
  let spent = 0;
  return simplify(failure.c.draws, async (tape) => {
    if (spent >= BUDGET) return 'spent';
    const trial = await runTrial(sides, [tape], limits);
    const again = failureOf(trial, failure.kind);
    spent += COST.trial + tape.length * COST.tracedDraw + bytesIn(tape) * COST.tracedByte;
    spent += costOfLength(costs, bytesIn(tape)) + 1e6 * ((again && ENDING_MS[again.kind]) ?? 0);
    if (again?.kind !== failure.kind || (checksEachStep && (await reasonToExclude(sides, tape)))) return undefined;
    return again.c.draws;
  });
}

/** Halves the earlier inputs from either end, for as long as the last one still fails. */
async function shrinkHistory(sides: Sides, failure: Failure, history: Batch, input: Inputs): Promise<Failure> {
  let [best, kept] = [failure, history];
  const keeps = async (shorter: Batch): Promise<boolean> => {
    const again = await failureAfter(sides, [shorter, input]);
    const stillFails = again?.kind === failure.kind;
    if (stillFails) [best, kept] = [again, shorter];
    return stillFails;
  };
  for (let size = history.count >> 1; size > 0; size = Math.min(size, kept.count) >> 1) {
    while (size < kept.count && ((await keeps(slice(kept, size))) || (await keeps(slice(kept, 0, kept.count - size)))));
  }
  return best;
}
