import type { AttemptEvent } from '../../store/events.js';
import { readEvents as readLog, readSnapshot } from '../../store/log.js';
import { attemptWithId } from '../../store/one-attempt.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/schema.js';
import { type RunStatus, runStatus } from '../../store/status.js';
import { InputError } from '../../system/errors.js';
import type { ReportOptions } from '../report/options.js';
import { type Runs, readReport as reportOn } from '../report/report.js';
import type { Report } from '../report/schema.js';
import { requireRun } from '../results.js';
import { checkOptions } from './options.js';

/** How that run stands, or the latest. */
export async function readStatus(name?: string): Promise<RunStatus> {
  const run = await requireRun(name, 'read');
  await using store = await openStore();
  return await runStatus(store, run);
}

/** On the named runs, on `'all'`, or with `[]` on the latest. */
export async function readReport(runs: Runs, options: ReportOptions = {}): Promise<Report> {
  if (runs !== 'all' && !Array.isArray(runs)) throw new InputError("readReport takes a list of runs, or 'all'.");
  checkOptions('readReport', options);
  return await reportOn(runs, options);
}

/** All that happened in the attempt with this id, such as `nightly.12`, in order. */
export function readEvents(attempt: string): Promise<AttemptEvent[]> {
  return fromAttempt(attempt, readLog);
}

/** The Rust that an attempt has written so far, by path. */
export async function readCrate(attempt: string): Promise<Record<string, string>> {
  return { ...(await fromAttempt(attempt, readSnapshot)) };
}

async function fromAttempt<T>(id: string, read: (store: Store, id: string) => Promise<T>): Promise<T> {
  await requireRun(undefined, 'read');
  await using store = await openStore();
  await attemptWithId(store, id);
  return await read(store, id);
}
