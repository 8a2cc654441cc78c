import type { Machinery } from '../../graders/grader.js';
import { databaseUrl } from '../../store/open.js';
import { readPolicy } from '../../store/runs.js';
import { openLanes } from '../../store/schedule.js';
import type { Store } from '../../store/schema.js';
import { groupBy } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { startWorker, type WorkOptions } from '../worker.js';
import { type Due, dueAttempts } from './due.js';
import { workLocally } from './locally.js';
import type { Queues } from './queues.js';

export type DispatchOptions = WorkOptions & {
  /** Leave all the work to workers, and return at once. */
  detach?: boolean;
};

/** The lanes' own limits are the only ones. */
const ANY_NUMBER = 10_000;

export function requireWorkers({ detach }: DispatchOptions): void {
  if (detach && !databaseUrl())
    throw new InputError('--detach leaves the run to workers, which need TRANSLATE_EVAL_DB.');
}

/**
 * Gets a run's due attempts done: by this process on SQLite, and on PostgreSQL through the queues, of which this process
 * is one more worker. Without `machinery` it only queues them.
 */
export async function dispatch(
  store: Store,
  run: string,
  machinery: Machinery | undefined,
  options: WorkOptions,
): Promise<void> {
  const url = databaseUrl();
  const due = await dueAttempts(store, run);
  if (due.length === 0) return;
  await using queues = url === undefined ? undefined : await (await import('./queues.js')).openQueues(url);
  if (queues) await enqueueAll(store, queues, run, due);
  if (!machinery) return;

  const { builds, verdicts } = await readPolicy(store, run);
  await using worker = await startWorker(store, machinery, run, { ...options, builds, verdicts });
  worker.onRun?.(run, due.length);
  if (!queues) return await workLocally(worker, run, due);
  await (await import('./serve.js')).serve(worker, queues, { run, attempts: ANY_NUMBER, untilIdle: true });
}

async function enqueueAll(store: Store, queues: Queues, run: string, due: Due[]): Promise<void> {
  for (const lane of await openLanes(store, run)) await queues.setLimit(lane);
  for (const [lane, attempts] of groupBy(due, ({ lane }) => lane)) {
    await queues.enqueue(
      run,
      lane,
      attempts.map(({ id }) => id),
    );
  }
}
