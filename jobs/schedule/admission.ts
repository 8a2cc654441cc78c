import { setTimeout as sleep } from 'node:timers/promises';
import type { Standing } from '../../store/claims.js';
import { readPolicy } from '../../store/runs.js';
import { chargedTo, healthOf, postponeNew } from '../../store/schedule.js';
import type { Worker } from '../worker.js';

/** So many attempts that fail with none graded between them mean that something is wrong with them all. */
export const MOST_FAILED_IN_A_ROW = 5;

const LOOK_AGAIN_MS = 2000;

/** Whether an attempt may begin. If not, it and its like are left for `resume`. One that has begun always goes on. */
export async function admits({ store, leaving }: Worker, attempt: Standing): Promise<boolean> {
  const { run, lane, state, has_begun } = attempt;
  if (state !== 'planned' || has_begun) return true;
  while (!leaving.signal.aborted) {
    const { maxCost } = await readPolicy(store, run);
    if (maxCost !== undefined && (await chargedTo(store, run)) >= maxCost) {
      await postponeNew(store, 'cost-cap', run);
      return false;
    }
    const { failed, hopeful } = await healthOf(store, run, lane);
    if (failed < MOST_FAILED_IN_A_ROW) return true;
    if (hopeful === 0) {
      await postponeNew(store, 'errors', run, lane);
      return false;
    }
    // Failing is quick and succeeding is slow, so those under way have the last word.
    await sleep(LOOK_AGAIN_MS);
  }
  return false;
}
