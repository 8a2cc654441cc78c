import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { now, type Store } from './schema.js';

const BEAT_MS = 1000;

/** A process that has been silent for this long is taken for dead. A slow one still beats. */
const SILENCE_MS = 30_000;

/** In place of the process id of a worker that has ended in order. */
const RETIRED = 0;

export type Heartbeat = AsyncDisposable & {
  worker: string;
  /** Published with the next beat, so it may be called as often as one likes. */
  setActivity: (attempt: string, activity: string) => void;
};

/** Registers this process as a worker, and shows that it is alive until it is disposed of. */
export async function startHeartbeat(store: Store): Promise<Heartbeat> {
  const worker = randomUUID();
  await store
    .insertInto('workers')
    .values({ id: worker, machine: thisMachine(), pid: process.pid, seen_at: now() })
    .execute();

  const unpublished = new Map<string, { activity: string; activity_at: string }>();
  const beat = async (): Promise<void> => {
    await store.updateTable('workers').set({ seen_at: now() }).where('id', '=', worker).execute();
    for (const [attempt, activity] of unpublished) {
      unpublished.delete(attempt);
      await store
        .updateTable('attempts')
        .set(activity)
        .where('id', '=', attempt)
        .where('worker', '=', worker)
        .execute();
    }
  };
  let lastBeat = Promise.resolve();
  // A missed beat loses nothing, and a store that stays broken fails the next event.
  const timer = setInterval(() => {
    lastBeat = lastBeat.then(beat).catch(() => {});
  }, BEAT_MS);

  return {
    worker,
    setActivity: (attempt, activity) => unpublished.set(attempt, { activity, activity_at: now() }),
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await lastBeat;
      // The process may live on, as a program that uses the library does.
      await store.updateTable('workers').set({ pid: RETIRED }).where('id', '=', worker).execute();
    },
  };
}

export function isAlive({ machine, pid, seen_at }: { machine: string; pid: number; seen_at: string }): boolean {
  const isRecent = Date.now() - Date.parse(seen_at) < SILENCE_MS;
  return pid !== RETIRED && isRecent && (machine !== thisMachine() || isRunning(pid));
}

/** Process ids mean the same only within one boot and one namespace. */
function thisMachine(): string {
  return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${readlinkSync('/proc/self/ns/pid')}`;
}

function isRunning(pid: number): boolean {
  try {
    const isZombie = /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return !isZombie;
  } catch {
    return false;
  }
}
