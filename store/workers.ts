import { identity, isRunning } from '../system/liveness.js';
import { now, type Store, type Tables } from './schema.js';

/** A process that has been silent for this long is taken for dead. A slow one still beats. */
const SILENCE_MS = 30_000;

/** In place of the process id of a worker that has ended in order. */
export const RETIRED = 0;

/** A process's word that it was there. */
export type Presence = Pick<Tables['workers'], 'machine' | 'pid' | 'seen_at'>;

export function presence(): Presence {
  return { machine: identity().machine, pid: process.pid, seen_at: now() };
}

export function isAlive({ machine, pid, seen_at }: Presence): boolean {
  const isRecent = Date.now() - Date.parse(seen_at) < SILENCE_MS;
  return pid !== RETIRED && isRecent && (machine !== identity().machine || isRunning(pid));
}

export async function liveWorkers(store: Store): Promise<Tables['workers'][]> {
  const since = new Date(Date.now() - SILENCE_MS).toISOString();
  const recent = await store.selectFrom('workers').selectAll().where('seen_at', '>', since).orderBy('name').execute();
  return recent.filter(isAlive);
}

/** Whether an agent's command runs on this machine, whose network it shares. */
export async function isCommandAtWork(store: Store): Promise<boolean> {
  const holders = await store
    .selectFrom('attempts')
    .innerJoin('workers', 'workers.id', 'attempts.worker')
    .selectAll('workers')
    .where('state', '=', 'running')
    .where('agent', '=', 'command')
    .where('has_stopped', '=', 0)
    .execute();
  return holders.some((worker) => worker.machine === identity().machine && isAlive(worker));
}
