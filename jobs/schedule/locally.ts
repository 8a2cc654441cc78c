import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { openLanes } from '../../store/schedule.js';
import { beforeShutdown } from '../../system/shutdown.js';
import { leave, type Worker } from '../worker.js';
import { advance, type Next, type Terms } from './advance.js';
import type { Due } from './due.js';

/** Sees a run's attempts through in this process. One that another live process holds is left to it. */
export async function workLocally(worker: Worker, run: string, due: Due[]): Promise<void> {
  const { store, heartbeat, leaving } = worker;
  const lanes = await openLanes(store, run);
  const queues = new Map(lanes.map(({ name, limit }) => [name, new PQueue({ concurrency: limit ?? worker.verdicts })]));
  const terms: Terms = { mayTake: ({ isHeld, worker: holder }) => !isHeld || holder === heartbeat.worker };

  const seeThrough = async ({ id, lane: first }: Due): Promise<void> => {
    let next: Next | undefined = { lane: first, delayMs: 0, isHeld: false };
    // What has had a turn goes before what has not.
    for (let priority = 0; next && !next.isHeld; priority = 1) {
      const { lane, delayMs }: Next = next;
      if (delayMs > 0) await sleep(delayMs, undefined, { signal: leaving.signal }).catch(() => {});
      const turn = async (): Promise<Next | undefined> =>
        leaving.signal.aborted ? undefined : advance(worker, id, lane, terms);
      // A lane that is new since we looked belongs to the process that moved the attempt there.
      next = (await queues.get(lane)?.add(turn, { priority })) ?? undefined;
    }
  };
  const all = due.map(seeThrough);
  using _shutdown = beforeShutdown(async (graceMs) => {
    leave(worker, graceMs);
    await Promise.allSettled(all);
  });
  await Promise.all(all);
}
