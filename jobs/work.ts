import { availableParallelism } from 'node:os';
import { checkSanitizers } from '../graders/oracle/canary.js';
import { databaseUrl, openStore } from '../store/open.js';
import { patiently } from '../store/patience.js';
import { findRun } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { startMachinery } from './machinery.js';
import { openQueues } from './schedule/queues.js';
import { type Service, serve } from './schedule/serve.js';
import { leaveIfUnfit, startWorker, type WorkOptions } from './worker.js';

export type WorkerOptions = WorkOptions & Partial<Omit<Service, 'run'>> & { run?: string };

/** An agent mostly waits for its model. */
const ATTEMPTS_FOR_A_CORE = 4;

/** Takes attempts from the queues of the shared database. A machine that could not grade them is refused first. */
export async function work(options: WorkerOptions = {}): Promise<void> {
  const { attempts = ATTEMPTS_FOR_A_CORE * availableParallelism(), untilIdle = false, lockSeconds } = options;
  const url = databaseUrl();
  if (url === undefined) {
    throw new InputError(
      'A worker needs TRANSLATE_EVAL_DB, the PostgreSQL database that it shares with others. On one machine, run does all the work itself.',
    );
  }
  // A worker may be started, or started again, just while the database is down.
  const onceUp = <T>(work: () => Promise<T>): Promise<T> => patiently(work, options.onActivity);
  await using store = await onceUp(() => openStore());
  const run = options.run === undefined ? null : ((await onceUp(() => findRun(store, options.run))) ?? null);
  await using machinery = await startMachinery(options);
  options.onNotice?.('checking this machine, which takes a minute the first time');
  await checkSanitizers(machinery.toolchain);
  await using queues = await onceUp(() => openQueues(url));
  await using worker = await onceUp(() => startWorker(store, machinery, run, options));
  await leaveIfUnfit(worker);
  worker.leaving.signal.throwIfAborted();
  worker.onNotice?.(`taking attempts of ${run ?? 'all runs'}, up to ${attempts} at once`);
  await serve(worker, queues, { run, attempts, untilIdle, lockSeconds });
}
