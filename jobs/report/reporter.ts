import { join } from 'node:path';
import { Piscina } from 'piscina';
import { stampOfResults } from '../../store/results.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { keepLatest } from '../../system/keep-latest.js';
import { packageRoot } from '../../system/paths.js';
import type { ReportOptions } from './options.js';
import type { Reply, TASKS, Task } from './thread.js';

export type Reporter = <Name extends Task['name']>(
  name: Name,
  runs: string[],
  options?: ReportOptions,
) => Promise<ReturnType<(typeof TASKS)[Name]>>;

/** Too many different reports are waiting to be made. */
export class ReporterBusy extends Error {}

const MOST_KEPT = 32;
const MOST_WAITING = 16;

/** Reports for a process that must go on answering: each is made in another thread, and kept until the store changes. */
export function startReporter(store: Store, closing: AbortSignal): Reporter {
  const kept = new Map<string, Promise<Reply>>();
  let thread: Piscina | undefined;
  closing.addEventListener('abort', () => void thread?.close({ force: true }).catch(() => {}));

  const make = (task: Task): Promise<Reply> => {
    // Node runs a worker's file as it is, so this is the built one even where the sources are under test.
    thread ??= new Piscina({ filename: join(packageRoot, 'dist/jobs/report/thread.js'), minThreads: 1, maxThreads: 1 })
      // The task at work is told too.
      .on('error', () => {});
    if (thread.queueSize >= MOST_WAITING) throw new ReporterBusy('Too many rankings are being made. Try again soon.');
    return thread.run(task);
  };

  return async (name, runs, options = {}) => {
    const task: Task = { name, runs, options, stamp: await stampOfResults(store) };
    const key = JSON.stringify(task);
    const pending = kept.get(key) ?? make(task);
    keepLatest(kept, key, pending, MOST_KEPT);
    const reply = await pending.catch((error: unknown) => {
      kept.delete(key);
      throw error;
    });
    if ('refusal' in reply) throw new InputError(reply.refusal);
    return reply.answer as ReturnType<(typeof TASKS)[typeof name]>;
  };
}
