import { sum } from '../../system/collections.js';
import type { Counterexample } from '../result.js';
import type { Tally } from './compare.js';
import { addExclusions } from './exclude.js';
import { type Plan, planBatches } from './plan.js';
import type { Programs } from './programs.js';
import type { Workers } from './workers.js';

export type Fuzzed = Omit<Tally, 'failure'> & { counterexample?: Counterexample };

export type FuzzProgress = { phase: 'fuzzing' | 'shrinking'; done: number };

/** Skipped and excluded inputs are made up for, until this many times the count has been drawn. */
const MOST_OVERDRAW = 20;

/** Compares one probe's two sides until the plan's count of inputs agree, or one does not. */
export async function fuzz(
  workers: Workers,
  programs: Programs,
  plan: Plan,
  onProgress: (progress: FuzzProgress) => void,
): Promise<Fuzzed> {
  const { failure, ...tally } = await compareAll(workers, programs, plan, onProgress);
  if (!failure) return tally;
  onProgress({ phase: 'shrinking', done: tally.inputs });
  await using session = workers.openSession(programs);
  return { ...tally, counterexample: await session.run('shrink', failure) };
}

async function compareAll(
  workers: Workers,
  programs: Programs,
  plan: Plan,
  onProgress: (progress: FuzzProgress) => void,
): Promise<Tally> {
  await using session = workers.openSession(programs);
  const total: Tally = { inputs: 0, skipped: 0, exclusions: {} };
  const drawn = (): number => total.inputs + total.skipped + sum(Object.values(total.exclusions));
  let done = 0;
  const onBatch = ({ inputs, failure }: Tally): void => {
    done += inputs;
    if (failure) session.dropWaiting();
    else onProgress({ phase: 'fuzzing', done });
  };

  for (let round = 0; total.inputs < plan.count && drawn() < MOST_OVERDRAW * plan.count + 1000; round++) {
    const batches = planBatches({ ...plan, count: plan.count - total.inputs, round });
    const results = batches.map((batch) => session.run('compareBatch', batch));
    for (const result of results) result.then(onBatch, session.dropWaiting);
    // In the plan's order, so that the failure and the counts are the same at any thread count.
    for (const result of results) {
      const { inputs, skipped, exclusions, failure } = await result;
      total.inputs += inputs;
      total.skipped += skipped;
      addExclusions(total.exclusions, exclusions);
      if (failure) return { ...total, failure };
    }
  }
  return total;
}
