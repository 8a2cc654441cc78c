import { isAlive } from './heartbeat.js';
import type { Store } from './schema.js';

/** A worker's right to write to an attempt. It ends when another takes the attempt over. */
export type Claim = { attempt: string; worker: string };

/** Takes an attempt over, unless a live process holds it. Of several that try at once, one succeeds. */
export async function claimAttempt(store: Store, attempt: string, worker: string): Promise<Claim | undefined> {
  const holder = await store
    .selectFrom('attempts')
    .innerJoin('workers', 'workers.id', 'attempts.worker')
    .selectAll('workers')
    .where('attempts.id', '=', attempt)
    .executeTakeFirstOrThrow();
  if (holder.id !== worker && isAlive(holder)) return undefined;
  const taken = await store
    .updateTable('attempts')
    .set({ worker, activity: null, activity_at: null })
    .where('id', '=', attempt)
    .where('worker', '=', holder.id)
    .returning('id')
    .executeTakeFirst();
  return taken && { attempt, worker };
}
