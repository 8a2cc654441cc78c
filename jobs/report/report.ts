import { openStore, storeExists } from '../../store/open.js';
import { listRuns, readResults } from '../../store/results.js';
import { findRun } from '../../store/runs.js';
import type { Store } from '../../store/schema.js';
import { allInOrder } from '../../system/collections.js';
import { requireRun } from '../results.js';
import { buildReport } from './build.js';
import type { ReportOptions } from './options.js';
import type { Report } from './schema.js';

/** Their names, of which none means the latest. */
export type Runs = string[] | 'all';

/** Looking creates no store. */
export async function readReport(runs: Runs, options: ReportOptions = {}): Promise<Report> {
  if (storeExists()) {
    await using store = await openStore();
    return await reportOn(store, runs, options);
  }
  if (runs !== 'all' && runs.length > 0) await requireRun(runs[0], 'report on');
  return { runs: [], otherRuns: 0, ...buildReport([], options) };
}

async function reportOn(store: Store, wanted: Runs, options: ReportOptions = {}): Promise<Report> {
  const chosen = await chooseRuns(store, wanted);
  return { ...chosen, ...buildReport(await readResults(store, chosen.runs), options) };
}

export async function chooseRuns(store: Store, wanted: Runs): Promise<Pick<Report, 'runs' | 'otherRuns'>> {
  const all = await listRuns(store);
  const chosen = wanted === 'all' ? all : await findRuns(store, wanted);
  const runs = all.filter((run) => chosen.includes(run));
  return { runs, otherRuns: all.length - runs.length };
}

function findRuns(store: Store, names: string[]): Promise<(string | undefined)[]> {
  return allInOrder((names.length > 0 ? names : [undefined]).map((name) => findRun(store, name)));
}
