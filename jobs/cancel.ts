import { amendAttempt } from '../store/attempts.js';
import { findAttempts } from '../store/choose.js';
import { openStore } from '../store/open.js';
import { isUnfinished } from '../store/schedule.js';
import { chunksOf } from '../system/collections.js';
import { requireRun } from './results.js';

/** Workers wait for a transaction that has their attempt, so none may take long. */
const AT_ONCE = 100;

/**
 * Cancels those attempts of a run that are planned or under way, and returns their ids. Whoever works on one can write no
 * more to it, and stops at its next heartbeat. All that was committed is kept.
 */
export async function cancel(
  name: string | undefined,
  attempt?: string,
): Promise<{ run: string; cancelled: string[] }> {
  const run = await requireRun(name, 'cancel', attempt);
  await using store = await openStore();
  const chosen = (await findAttempts(store, run, attempt)).filter(isUnfinished);
  const cancelled: string[] = [];
  // From the back of the queue, or the place of each would go to the next.
  for (const some of chunksOf(chosen.reverse(), AT_ONCE)) {
    await store.transaction().execute(async (transaction) => {
      for (const { id } of some)
        if (await amendAttempt(transaction, id, { type: 'cancel' }, isUnfinished)) cancelled.push(id);
    });
  }
  return { run, cancelled: cancelled.reverse() };
}
