import { parseBaseUrl } from '../agent/model/base-url.js';
import { mendedEndpoint } from '../agent/model/endpoint.js';
import { attemptsOf } from '../store/attempts.js';
import type { Assignment } from '../store/events.js';
import { readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import { type Policy, planRun, readPolicy, restartRun } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { hashOfAssignment, requireAgent, requirePrices } from './assignment.js';
import { startMachinery } from './machinery.js';
import { type Reopening, reopen } from './reopen.js';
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
  const rows = await attemptsOf(store, run);
  const open = rows.filter(({ state }) => state !== 'graded' && (state !== 'cancelled' || options.cancelled));
  if (open.length === 0) return run;

  const reopenings: Reopening[] = [];
  const changed = new Map<string, Assignment>();
  for (const row of open) {
    const stored = await readAssignment(store, row.id);
    // Where only the grade is left to do, neither the model nor its key is needed.
    if (row.has_stopped) {
      reopenings.push({ row, stored, wanted: stored });
      continue;
    }
    const key = hashOfAssignment(stored);
    const wanted = changed.get(key) ?? (await withChanges(stored, options));
    changed.set(key, wanted);
    reopenings.push({ row, stored, wanted });
  }
  requireOneToMove(reopenings, options);
  for (const assignment of changed.values()) {
    requirePrices(assignment.settings, policy);
    if (!options.detach) await requireAgent(store, assignment);
  }

  await using machinery = options.detach ? undefined : await startMachinery(options);
  await planRun(store, run, async (transaction) => {
    for (const each of reopenings) await reopen(transaction, each);
    await restartRun(transaction, run, policy);
  });
  await dispatch(store, run, machinery, options);
  return run;
}

async function withChanges(assignment: Assignment, { baseUrl, modelsFile }: ResumeOptions): Promise<Assignment> {
  const { settings } = assignment;
  if (!('endpoint' in settings)) return assignment;
  const endpoint = modelsFile === undefined ? settings.endpoint : await mendedEndpoint(settings.endpoint, modelsFile);
  const moved = { ...endpoint, baseUrl: baseUrl === undefined ? endpoint.baseUrl : parseBaseUrl(baseUrl) };
  return { ...assignment, settings: { ...settings, endpoint: moved } };
}

/** Otherwise one provider's key would go to another. */
function requireOneToMove(reopenings: Reopening[], { baseUrl }: ResumeOptions): void {
  const urls = reopenings.flatMap(({ row, stored: { settings } }) =>
    'endpoint' in settings && !row.has_stopped ? settings.endpoint.baseUrl : [],
  );
  if (baseUrl === undefined || new Set(urls).size <= 1) return;
  throw new InputError('This run has several endpoints, so --base-url cannot say which has moved. Use --models FILE.');
}
