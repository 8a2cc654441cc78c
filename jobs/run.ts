import { createAgent } from '../agent/agents.js';
import { corpusSource } from '../corpora/catalog.js';
import { loadCorpus } from '../corpora/corpus.js';
import { buildCorpus, type OnActivity } from '../graders/grader.js';
import { checkSanitizers } from '../graders/oracle/canary.js';
import type { Assignment } from '../store/events.js';
import { openStore } from '../store/open.js';
import { createRun } from '../store/runs.js';
import { type RunStatus, runStatus } from '../store/status.js';
import { type Job, runAttempt } from './attempt.js';
import { startMachinery } from './machinery.js';
import { startWorker, type WorkOptions } from './worker.js';

export type RunRequest = Omit<Assignment, 'corpus'> & { corpora: string[] };

/** Starts a run of one attempt for each corpus, and sees it through. Bad input is refused before anything is stored. */
export async function run(request: RunRequest, options: WorkOptions = {}): Promise<RunStatus> {
  const planned = await planAttempts(request, options.onActivity);
  await using machinery = await startMachinery(options);
  for (const { corpus } of planned) await buildCorpus(corpus, machinery.toolchain, options.onActivity);
  await checkSanitizers(machinery.toolchain);

  await using store = await openStore();
  await using worker = await startWorker(store, machinery, options);
  const { run: name, attempts } = await createRun(store, worker.heartbeat.worker, planned);
  for (const { claim, ...job } of attempts) await runAttempt(worker, claim, job);
  return await runStatus(store, name);
}

export async function planAttempts(
  { corpora, settings, inputs }: RunRequest,
  onActivity?: OnActivity,
): Promise<(Job & { assignment: Assignment })[]> {
  const planned = [];
  for (const name of corpora) {
    const corpus = await loadCorpus(name, { onActivity });
    const assignment = {
      corpus: { name: corpus.name, source: corpusSource(name), hash: corpus.hash },
      settings,
      inputs,
    };
    planned.push({ corpus, inputs, agent: await createAgent(settings, corpus), assignment });
  }
  return planned;
}
