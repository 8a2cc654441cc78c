import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Standing } from '../../store/claims.js';
import { openLanes, VERDICTS } from '../../store/schedule.js';
import { beforeShutdown } from '../../system/shutdown.js';
import { leave, type Worker } from '../worker.js';
import { advance, type Next } from './advance.js';
import type { Due } from './due.js';

/** Sees a run's attempts through in this process. One that another live process holds is left to it. */
export async function workLocally(worker: Worker, run: string, due: Due[]): Promise<void> {
  const { store, heartbeat, leaving } = worker;
  const limits = new Map<string, LimitFunction>([[VERDICTS, pLimit(worker.verdicts)]]);
  for (const { name, limit } of await openLanes(store, run)) if (limit !== null) limits.set(name, pLimit(limit));
  const isFree = ({ isHeld, worker: holder }: Standing): boolean => !isHeld || holder === heartbeat.worker;

  const seeThrough = async ({ id, lane: first }: Due): Promise<void> => {
    for (let next: Next | undefined = { lane: first, delayMs: 0, isHeld: false }; next && !next.isHeld; ) {
      const { lane, delayMs }: Next = next;
      if (delayMs > 0) await sleep(delayMs, undefined, { signal: leaving.signal }).catch(() => {});
      // A lane that is new since we looked belongs to the process that moved the attempt there.
      next = await limits.get(lane)?.(() => (leaving.signal.aborted ? undefined : advance(worker, id, lane, isFree)));
    }
  };
  const all = due.map(seeThrough);
  using _shutdown = beforeShutdown(async (graceMs) => {
    leave(worker, graceMs);
    await Promise.allSettled(all);
  });
  await Promise.all(all);
}
