import { setTimeout as sleep } from 'node:timers/promises';
import type { Standing } from '../../store/claims.js';
import { readPolicy } from '../../store/runs.js';
import { chargedTo, healthOf, postponeNew } from '../../store/schedule.js';
import type { Store } from '../../store/schema.js';

/** So many attempts that fail with none graded between them mean that something is wrong with them all. */
const MOST_FAILED_IN_A_ROW = 5;

/**
 * How long an attempt keeps its place in the lane while it is unclear whether it may begin. With no wait, every other
 * attempt would ask at once. With no end to it, those that are to be tried again would get no place.
 */
const UNDECIDED_MS = 2000;

/** Whether an attempt may begin now. One that has begun always goes on. Where the answer is final, the rest are postponed. */
export async function admits(store: Store, { run, lane, agent, state, has_begun }: Standing): Promise<boolean> {
  // Submissions have nothing in common but their run, and each was promised a grade.
  if (state !== 'planned' || has_begun || agent === 'submission') return true;
  const { maxCost } = await readPolicy(store, run);
  if (maxCost !== undefined && (await chargedTo(store, run)) >= maxCost) {
    await postponeNew(store, 'cost-cap', run);
    return false;
  }
  const { failed, hopeful } = await healthOf(store, run, lane);
  if (failed < MOST_FAILED_IN_A_ROW) return true;
  // Failing is quick and succeeding is slow, so those under way have the last word.
  await (hopeful > 0 ? sleep(UNDECIDED_MS) : postponeNew(store, 'errors', run, lane));
  return false;
}
