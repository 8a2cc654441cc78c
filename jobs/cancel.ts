import { amendAttempt } from '../store/attempts.js';
import { findAttempts } from '../store/choose.js';
import { openStore } from '../store/open.js';
import { isUnfinished } from '../store/schedule.js';
import { requireRun } from './results.js';

/**
 * Cancels those attempts of a run that are planned or under way, and returns their ids. Whoever works on one can write no
 * more to it, and stops at its next heartbeat. All that was committed is kept.
 */
export async function cancel(
  name: string | undefined,
  attempt?: string,
): Promise<{ run: string; cancelled: string[] }> {
  const run = await requireRun(name, 'cancel');
  await using store = await openStore();
  const chosen = (await findAttempts(store, run, attempt)).filter(isUnfinished);
  // All at once, or the place of each would go to the next.
  return await store.transaction().execute(async (transaction) => {
    const cancelled: string[] = [];
    for (const { id } of chosen)
      if (await amendAttempt(transaction, id, { type: 'cancel' }, isUnfinished)) cancelled.push(id);
    return { run, cancelled };
  });
}
