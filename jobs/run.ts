import { createAgent } from '../agent/agents.js';
import { loadCorpus } from '../corpora/corpus.js';
import { buildCorpus, type OnActivity } from '../graders/grader.js';
import type { AttemptEvent } from '../store/events.js';
import { startHeartbeat } from '../store/heartbeat.js';
import { openStore } from '../store/open.js';
import { createRun } from '../store/runs.js';
import { type RunStatus, runStatus } from '../store/status.js';
import { type Attempt, runAttempt } from './attempt.js';
import { type MachineOptions, startMachinery } from './machinery.js';

export type RunOptions = MachineOptions & {
  onActivity?: OnActivity;
  onEvent?: (event: AttemptEvent, attempt: { id: string; corpus: string }) => void;
};

/** Starts a run of one attempt for each corpus, and sees it through. Bad input is refused before anything is stored. */
export async function run(
  corpusNames: string[],
  settings: Attempt['settings'],
  options: RunOptions = {},
): Promise<RunStatus> {
  const { onActivity, onEvent } = options;
  const planned = [];
  for (const name of corpusNames) {
    const corpus = await loadCorpus(name, { onActivity });
    planned.push({ corpus, agent: await createAgent(settings, corpus) });
  }
  await using machinery = await startMachinery(options);
  for (const { corpus } of planned) await buildCorpus(corpus, machinery.toolchain, onActivity);

  await using store = await openStore();
  await using heartbeat = await startHeartbeat(store);
  const model = settings.agent === 'loop' ? settings.endpoint.model : null;
  const rows = planned.map(({ corpus }) => ({ corpus: corpus.name, agent: settings.agent, model }));
  const created = await createRun(store, heartbeat.worker, rows);

  for (const [index, { corpus, agent }] of planned.entries()) {
    const id = created.attempts[index] ?? '';
    await runAttempt(store, machinery, {
      id,
      corpus,
      agent,
      settings,
      onEvent: (event) => onEvent?.(event, { id, corpus: corpus.name }),
      onActivity: (activity) => {
        heartbeat.setActivity(id, activity);
        onActivity?.(activity);
      },
    });
  }
  return await runStatus(store, created.run);
}
