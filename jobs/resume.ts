import { createAgent } from '../agent/agents.js';
import { parseBaseUrl } from '../agent/model/base-url.js';
import { mendedEndpoint } from '../agent/model/endpoint.js';
import { type Corpus, loadCorpus } from '../corpora/corpus.js';
import type { OnActivity } from '../graders/grader.js';
import { claimAttempt } from '../store/claims.js';
import type { Assignment } from '../store/events.js';
import { appendEvents, readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import type { Store } from '../store/schema.js';
import { type AttemptStatus, type RunStatus, runStatus } from '../store/status.js';
import { InputError } from '../system/errors.js';
import { type Job, runAttempt } from './attempt.js';
import { startMachinery } from './machinery.js';
import { requireRun } from './results.js';
import { startWorker, type WorkOptions } from './worker.js';

export type ResumeOptions = WorkOptions & {
  /** Where the model is now, if it has moved. */
  baseUrl?: string;
  /** A file whose entry for the model replaces the stored settings. */
  modelsFile?: string;
};

/** Goes on with each attempt of a run that was interrupted or errored. One that a live process holds is left to it. */
export async function resume(name: string | undefined, options: ResumeOptions = {}): Promise<RunStatus> {
  const status = await requireRun(name, 'resume');
  const open = status.attempts.filter(({ state }) => state === 'interrupted' || state === 'errored');
  if (open.length === 0) return status;

  await using store = await openStore();
  const planned = [];
  for (const attempt of open) planned.push({ id: attempt.id, ...(await prepare(store, attempt, options)) });
  await using machinery = await startMachinery(options);
  await using worker = await startWorker(store, machinery, options);

  // All are claimed first, so that those which wait for their turn read as planned.
  const claimed = [];
  for (const { id, ...job } of planned) {
    const claim = await claimAttempt(store, id, worker.heartbeat.worker);
    if (claim) claimed.push({ claim, ...job });
  }
  // Another process may have finished one since we looked.
  const { attempts: now } = await runStatus(store, status.run);
  const due = claimed.filter(({ claim }) => now.some(({ id, state }) => id === claim.attempt && state !== 'graded'));
  for (const { claim, assignment } of due) await appendEvents(store, claim, [{ type: 'assignment', ...assignment }]);
  for (const { claim, ...job } of due) await runAttempt(worker, claim, job);
  return await runStatus(store, status.run);
}

async function prepare(
  store: Store,
  { id, stop }: AttemptStatus,
  { onActivity, ...changes }: ResumeOptions,
): Promise<Job & { assignment: Assignment }> {
  const assignment = await withChanges(await readAssignment(store, id), changes);
  const corpus = await assignedCorpus(id, assignment, onActivity);
  // Where only the grade is left to do, no key is needed.
  const needsAgent = stop === null || stop === 'error';
  const agent = await createAgent(needsAgent ? assignment.settings : { agent: 'none' }, corpus);
  return { corpus, agent, inputs: assignment.inputs, assignment };
}

/** The corpus that an attempt began with. */
export async function assignedCorpus(id: string, assignment: Assignment, onActivity?: OnActivity): Promise<Corpus> {
  const { source, hash } = assignment.corpus;
  const corpus = await loadCorpus(source, { onActivity });
  if (corpus.hash === hash) return corpus;
  throw new InputError(`${source} has changed since ${id} began. Put it back as it was, or start a new run.`);
}

async function withChanges(assignment: Assignment, { baseUrl, modelsFile }: ResumeOptions): Promise<Assignment> {
  const { settings } = assignment;
  if (!('endpoint' in settings)) return assignment;
  const endpoint = modelsFile === undefined ? settings.endpoint : await mendedEndpoint(settings.endpoint, modelsFile);
  const moved = { ...endpoint, baseUrl: baseUrl === undefined ? endpoint.baseUrl : parseBaseUrl(baseUrl) };
  return { ...assignment, settings: { ...settings, endpoint: moved } };
}
