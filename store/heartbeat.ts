import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { identity } from '../system/liveness.js';
import type { Claim } from './claims.js';
import { now, type Store } from './schema.js';
import { RETIRED } from './workers.js';

const BEAT_MS = 1000;
const LONGEST_ACTIVITY = 500;

export type Heartbeat = AsyncDisposable & {
  worker: string;
  /** Until it is disposed of, each beat publishes the attempt's activity and checks that the claim still holds. */
  follow: (claim: Claim, onLost: () => void) => Disposable & { setActivity: (activity: string) => void };
};

type Followed = { claim: Claim; onLost: () => void; unpublished?: { activity: string; activity_at: string } };

/** Registers this process as a worker on one run, or on all, and shows that it is alive until it is disposed of. */
export async function startHeartbeat(store: Store, run: string | null): Promise<Heartbeat> {
  const [worker, { pid }] = [randomUUID(), process];
  await store
    .insertInto('workers')
    .values({ id: worker, name: `${hostname()}:${pid}`, machine: identity().machine, pid, run, seen_at: now() })
    .execute();

  const followed = new Set<Followed>();
  let beating: Promise<void> | undefined;
  const timer = setInterval(() => {
    // A missed beat loses nothing, and a store that stays broken fails the next event.
    beating ??= beat(store, worker, [...followed])
      .catch(() => {})
      .finally(() => {
        beating = undefined;
      });
  }, BEAT_MS);

  return {
    worker,
    follow(claim, onLost) {
      const entry: Followed = { claim, onLost };
      followed.add(entry);
      return {
        setActivity(text) {
          // It may quote an endpoint, and neither database takes a NUL in text.
          entry.unpublished = { activity: text.replaceAll('\0', '').slice(0, LONGEST_ACTIVITY), activity_at: now() };
        },
        [Symbol.dispose]: () => void followed.delete(entry),
      };
    },
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await beating;
      // The process may live on, as a program that uses the library does. If this fails, silence says the same.
      const retire = store.updateTable('workers').set({ pid: RETIRED }).where('id', '=', worker);
      await retire.execute().catch(() => {});
    },
  };
}

async function beat(store: Store, worker: string, followed: Followed[]): Promise<void> {
  await store.updateTable('workers').set({ seen_at: now() }).where('id', '=', worker).execute();
  const held = await store.selectFrom('attempts').select(['id', 'claim']).where('worker', '=', worker).execute();
  for (const entry of followed) {
    const { attempt, number } = entry.claim;
    const { unpublished } = entry;
    if (!held.some(({ id, claim }) => id === attempt && claim === number)) entry.onLost();
    else if (unpublished) {
      await store
        .updateTable('attempts')
        .set(unpublished)
        .where('id', '=', attempt)
        .where('claim', '=', number)
        .execute();
      if (entry.unpublished === unpublished) entry.unpublished = undefined;
    }
  }
}
