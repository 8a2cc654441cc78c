import type { Machinery, OnActivity } from '../graders/grader.js';
import type { AttemptEvent } from '../store/events.js';
import { type Heartbeat, startHeartbeat } from '../store/heartbeat.js';
import type { Store } from '../store/schema.js';
import type { MachineOptions } from './machinery.js';

export type Observers = {
  onActivity?: OnActivity;
  /** `history` is what the attempt's log held when this process took it on. */
  onEvent?: (event: AttemptEvent, attempt: { id: string; corpus: string; history: AttemptEvent[] }) => void;
};

export type WorkOptions = MachineOptions & Observers;

/** This process, as one that runs attempts. */
export type Worker = Observers & { store: Store; machinery: Machinery; heartbeat: Heartbeat };

export async function startWorker(
  store: Store,
  machinery: Machinery,
  { onActivity, onEvent }: Observers,
): Promise<Worker & AsyncDisposable> {
  const heartbeat = await startHeartbeat(store);
  return { store, machinery, heartbeat, onActivity, onEvent, [Symbol.asyncDispose]: heartbeat[Symbol.asyncDispose] };
}
