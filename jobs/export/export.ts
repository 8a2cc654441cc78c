import { setImmediate as letOthersRun } from 'node:timers/promises';
import { findAttempts, findOneAttempt } from '../../store/choose.js';
import { eachLogged, type Logged } from '../../store/logged.js';
import { openStore } from '../../store/open.js';
import { listRuns } from '../../store/results.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { count } from '../../system/text.js';
import { requireRun } from '../results.js';
import { exportAnswers } from './answers.js';
import { writeArchive } from './archive/archive.js';
import { writeTrajectories, writeTrajectory } from './atif/atif.js';
import { exportCrate } from './crate.js';
import { asNewFile, asNewFolder } from './destination.js';
import { exportRecording } from './recording.js';
import { type ExportOptions, type Request, requestOf } from './request.js';
import { writeTable, writeTables } from './tables/tables.js';

/** Returns what it wrote, in words. It overwrites nothing, and leaves either the whole export or none. */
export async function exportResults(options: ExportOptions): Promise<string> {
  const request = requestOf(options);
  const { all, attempt, isOneAttempt } = request;
  const run = await requireRun(request.run, 'export', attempt);
  await using store = await openStore();
  const runs = all ? await listRuns(store) : [run];
  const wanted = isOneAttempt ? (await findOneAttempt(store, run, attempt)).id : attempt;
  // It throws for a name that means nothing, and lists those that do.
  if (!all && wanted !== undefined) await findAttempts(store, run, wanted);

  let exported = 0;
  async function* attempts(): AsyncGenerator<Logged> {
    for await (const logged of eachLogged(store, runs, wanted)) {
      exported++;
      yield logged;
      // SQLite and the writers never wait, so Ctrl-C would not be heard.
      await letOthersRun();
    }
    if (exported === 0 && wanted !== undefined) throw new InputError(`No run has an attempt "${wanted}".`);
  }
  const what = await write(store, attempts(), request);
  return `the ${what} of ${isOneAttempt ? wanted : count(exported, 'attempt')}`;
}

async function write(store: Store, attempts: AsyncGenerator<Logged>, request: Request): Promise<string> {
  const { format, table, isOneAttempt, out } = request;
  switch (format) {
    case 'jsonl':
    case 'csv':
    case 'parquet':
      if (table) await asNewFile(out, (path) => writeTable(attempts, format, table, path));
      else await asNewFolder(out, (folder) => writeTables(attempts, format, folder));
      return table ? `${table} table` : 'tables';
    case 'archive':
      await asNewFolder(out, (folder) => writeArchive(store, attempts, folder));
      return format;
    case 'atif':
      if (isOneAttempt) await asNewFile(out, async (path) => writeTrajectory(await firstOf(attempts), path));
      else await asNewFolder(out, (folder) => writeTrajectories(attempts, folder));
      return isOneAttempt ? 'trajectory' : 'trajectories';
    default: {
      const attempt = await firstOf(attempts);
      requireTask(attempt, format);
      if (format === 'crate') await asNewFolder(out, (folder) => exportCrate(store, attempt, folder));
      else await asNewFile(out, (path) => (format === 'answers' ? exportAnswers : exportRecording)(attempt, path));
      return format;
    }
  }
}

async function firstOf(attempts: AsyncGenerator<Logged>): Promise<Logged> {
  return (await attempts.next()).value;
}

function requireTask({ id, assignment }: Logged, format: Request['format']): void {
  if ((assignment.settings.agent === 'predict-output') === (format === 'answers')) return;
  throw new InputError(
    format === 'answers'
      ? `${id} is a translation, and only predict-output gives answers.`
      : `${id} predicted outputs, and has no ${format}. To get what it said: --format answers`,
  );
}
