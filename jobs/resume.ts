import { createAgent } from '../agent/agents.js';
import { parseBaseUrl } from '../agent/model/endpoint.js';
import { loadCorpus } from '../corpora/corpus.js';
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
  { baseUrl, onActivity }: ResumeOptions,
): Promise<Job & { assignment: Assignment }> {
  const assignment = movedTo(baseUrl, await readAssignment(store, id));
  const { source, hash } = assignment.corpus;
  const corpus = await loadCorpus(source, { onActivity });
  if (corpus.hash !== hash) {
    throw new InputError(`${source} has changed since ${id} began. Put it back as it was, or start a new run.`);
  }
  // Where only the grade is left to do, no key is needed.
  const needsAgent = stop === null || stop === 'error';
  const agent = await createAgent(needsAgent ? assignment.settings : { agent: 'none' }, corpus);
  return { corpus, agent, inputs: assignment.inputs, assignment };
}

function movedTo(baseUrl: string | undefined, assignment: Assignment): Assignment {
  const { settings } = assignment;
  if (baseUrl === undefined || !('endpoint' in settings)) return assignment;
  return {
    ...assignment,
    settings: { ...settings, endpoint: { ...settings.endpoint, baseUrl: parseBaseUrl(baseUrl) } },
  };
}
