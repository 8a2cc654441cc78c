import { parseBaseUrl } from '../agent/model/base-url.js';
import { type Endpoint, mendedEndpoint } from '../agent/model/endpoint.js';
import { readModelsFile } from '../agent/model/models-file.js';
import { type AttemptRow, attemptsOf } from '../store/attempts.js';
import type { Assignment } from '../store/events.js';
import { readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import { type Policy, planRun, readPolicy, restartRun } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { hashOfAssignment, requireAgent, requireJudge, requirePrices } from './assignment.js';
import { startMachinery } from './machinery.js';
import { isOpen, type Reopening, reopen } from './reopen.js';
import { requireRun } from './results.js';
import { type DispatchOptions, dispatch, requireWorkers } from './schedule/dispatch.js';

export type ResumeOptions = DispatchOptions & {
  /** Where the model is now, if it has moved. */
  baseUrl?: string;
  /** A file whose entry for the model replaces the stored settings. */
  modelsFile?: string;
  /** Whether to take up cancelled attempts too. */
  cancelled?: boolean;
  /** What is to differ from how the run was last worked through. */
  policy?: Partial<Policy>;
};

/** Goes on with each attempt of a run that has no verdict, and returns the run's name. */
export async function resume(name: string | undefined, options: ResumeOptions = {}): Promise<string> {
  requireWorkers(options);
  const run = await requireRun(name, 'resume');
  await using store = await openStore();
  const policy = { ...(await readPolicy(store, run)), ...options.policy };
  const rows = (await attemptsOf(store, run)).filter(({ postponed }) => postponed !== 'not-in-batch');
  const open = rows.filter((row) => isOpen(row, options.cancelled));
  if (open.length === 0) return run;

  const reopenings: Reopening[] = [];
  const changed = new Map<string, Reopening>();
  for (const row of open) {
    const stored = await readAssignment(store, row.id);
    const key = `${hashOfAssignment(stored)} ${row.has_stopped}`;
    const wanted = changed.get(key)?.wanted ?? (await withChanges(stored, row, options));
    changed.set(key, { row, stored, wanted });
    reopenings.push({ row, stored, wanted });
  }
  requireOneToMove(reopenings, options);
  for (const { row, wanted } of changed.values()) {
    if (!options.detach) requireJudge(wanted);
    // Where only the grade is left to do, neither the model nor its key is needed.
    if (row.has_stopped) continue;
    requirePrices(wanted.settings, policy);
    if (!options.detach) await requireAgent(store, wanted);
  }

  await using machinery = options.detach ? undefined : await startMachinery(options);
  await planRun(store, run, async (transaction) => {
    for (const each of reopenings) await reopen(transaction, each, options);
    await restartRun(transaction, run, policy);
  });
  await dispatch(store, run, machinery, options);
  return run;
}

async function withChanges(assignment: Assignment, row: AttemptRow, options: ResumeOptions): Promise<Assignment> {
  const { settings, judge } = assignment;
  const { baseUrl, modelsFile } = options;
  // A judge elsewhere than the model has not moved with it, and the file need not know a judge.
  const movesJudge = judge && (!('endpoint' in settings) || settings.endpoint.baseUrl === judge.baseUrl);
  const forJudge = { baseUrl: movesJudge ? baseUrl : undefined };
  const changed = { ...assignment };
  if ('endpoint' in settings) {
    const endpoint = await changedEndpoint(settings.endpoint, row.has_stopped ? forJudge : options);
    changed.settings = { ...settings, endpoint };
  }
  if (judge) {
    const isNamed = modelsFile !== undefined && (await readModelsFile(modelsFile)).has(judge.name);
    changed.judge = await changedEndpoint(judge, isNamed ? { ...forJudge, modelsFile } : forJudge);
  }
  return changed;
}

async function changedEndpoint(stored: Endpoint, { baseUrl, modelsFile }: ResumeOptions): Promise<Endpoint> {
  const endpoint = modelsFile === undefined ? stored : await mendedEndpoint(stored, modelsFile);
  return { ...endpoint, baseUrl: baseUrl === undefined ? endpoint.baseUrl : parseBaseUrl(baseUrl) };
}

/** Otherwise one provider's key would go to another. */
function requireOneToMove(reopenings: Reopening[], { baseUrl }: ResumeOptions): void {
  const urls = reopenings.flatMap(({ row, stored: { settings, judge } }) => {
    if (!('endpoint' in settings)) return judge?.baseUrl ?? [];
    return !row.has_stopped || judge?.baseUrl === settings.endpoint.baseUrl ? settings.endpoint.baseUrl : [];
  });
  if (baseUrl === undefined || new Set(urls).size <= 1) return;
  throw new InputError('This run has several endpoints, so --base-url cannot say which has moved. Use --models FILE.');
}
