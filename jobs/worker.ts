import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Machinery, OnActivity } from '../graders/grader.js';
import type { AttemptEvent } from '../store/events.js';
import { type Heartbeat, startHeartbeat } from '../store/heartbeat.js';
import type { Store } from '../store/schema.js';
import { EvaluatorError } from '../system/errors.js';
import { whyUnfit } from '../system/fitness.js';
import type { MachineOptions } from './machinery.js';
import { type Preparations, sharePreparations } from './preparations.js';

/** `history` is what its log held when this process took it on. */
type Observed = { id: string; corpus: string; translator: string; history: AttemptEvent[] };

export type Observers = {
  onActivity?: OnActivity;
  /** Work on a run begins, with so many attempts to see through. */
  onRun?: (run: string, attempts: number) => void;
  onEvent?: (event: AttemptEvent, attempt: Observed) => void;
  /** Something that the user should know, and that belongs to no attempt. */
  onNotice?: (notice: string) => void;
};

type Capacity = {
  /** How many builds and practice grades this machine does at once. One for each core, unless given. */
  builds?: number;
  /** How many attempts it grades for their verdict at once. */
  verdicts?: number;
};

export type WorkOptions = MachineOptions & Capacity & Observers;

/** This process, as one that runs attempts. */
export type Worker = Observers &
  Preparations & {
    store: Store;
    machinery: Machinery;
    heartbeat: Heartbeat;
    builds: LimitFunction;
    verdicts: number;
    /** Aborted when it is to take no more work, and then when it is to drop what it still has. */
    leaving: AbortController;
    gone: AbortController;
  };

/** One grade keeps every thread busy only while it fuzzes, and a second fills the gaps. */
const VERDICTS_AT_ONCE = 2;

/** `run` is the one that it works on, or null for all. */
export async function startWorker(
  store: Store,
  machinery: Machinery,
  run: string | null,
  options: WorkOptions,
): Promise<Worker & AsyncDisposable> {
  const {
    onActivity,
    onRun,
    onEvent,
    onNotice,
    builds = availableParallelism(),
    verdicts = VERDICTS_AT_ONCE,
  } = options;
  const heartbeat = await startHeartbeat(store, run);
  const [leaving, gone] = [new AbortController(), new AbortController()];
  setMaxListeners(0, leaving.signal, gone.signal);
  return {
    ...{ store, machinery, heartbeat, builds: pLimit(builds), verdicts, leaving, gone },
    ...{ onActivity, onRun, onEvent, onNotice, ...sharePreparations(machinery) },
    async [Symbol.asyncDispose]() {
      leaving.abort();
      gone.abort();
      await heartbeat[Symbol.asyncDispose]();
    },
  };
}

/** Stops each attempt at its next event, or after `graceMs`, so that a model's answer that is nearly there is kept. */
export function leave({ leaving, gone }: Worker, graceMs: number): void {
  leaving.abort();
  setTimeout(() => gone.abort(), graceMs).unref();
}

/** A machine that fails every attempt does so quickly, and would take them all from those that are well. */
export async function leaveIfUnfit({ machinery, leaving, gone }: Worker): Promise<void> {
  const why = await whyUnfit(machinery.toolchain.sandbox);
  if (why === undefined) return;
  leaving.abort(new EvaluatorError(`This machine cannot grade, and leaves the attempts to other workers: ${why}`));
  gone.abort();
}
