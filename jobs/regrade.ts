import { loadCorpus } from '../corpora/corpus.js';
import { claimAttempt } from '../store/claims.js';
import { readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import { type RunStatus, runStatus } from '../store/status.js';
import { InputError } from '../system/errors.js';
import { regradeAttempt } from './attempt.js';
import { startMachinery } from './machinery.js';
import { findAttempts, requireRun } from './results.js';
import { startWorker, type WorkOptions } from './worker.js';

export type RegradeOptions = WorkOptions & {
  /** An attempt's id or corpus, to grade only that. */
  attempt?: string;
  inputs?: number;
  seed?: number;
};

/** Grades what a run's agents left once more, against each corpus as it is now. The earlier grades are kept. */
export async function regrade(name: string | undefined, options: RegradeOptions = {}): Promise<RunStatus> {
  const { inputs, seed, onActivity } = options;
  const status = await requireRun(name, 'grade again');
  const chosen = findAttempts(status, options.attempt).filter(({ state }) => state === 'graded');
  if (chosen.length === 0) {
    throw new InputError(
      `${options.attempt ?? status.run} has no grade yet. To go on: translate-eval resume ${status.run}`,
    );
  }

  await using store = await openStore();
  const planned = [];
  for (const { id } of chosen) {
    const { corpus } = await readAssignment(store, id);
    planned.push({ id, corpus: await loadCorpus(corpus.source, { onActivity }) });
  }
  await using machinery = await startMachinery(options);
  await using worker = await startWorker(store, machinery, options);
  for (const { id, corpus } of planned) {
    const claim = await claimAttempt(store, id, worker.heartbeat.worker);
    if (!claim) throw new InputError(`Another process holds ${id}. Try again when it has ended.`);
    await regradeAttempt(worker, claim, { corpus, inputs }, seed);
  }
  return await runStatus(store, status.run);
}
