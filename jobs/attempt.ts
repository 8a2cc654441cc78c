import type { AgentSettings } from '../agent/agents.js';
import type { Agent } from '../agent/task.js';
import type { Corpus } from '../corpora/corpus.js';
import { grade } from '../graders/grade.js';
import { type Machinery, type OnActivity, prepareGrader } from '../graders/grader.js';
import type { AttemptEvent } from '../store/events.js';
import { appendEvents } from '../store/log.js';
import type { Store } from '../store/schema.js';
import { verdictSeed } from '../store/seed.js';
import { messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';

export type Attempt = {
  id: string;
  corpus: Corpus;
  agent: Agent;
  settings: AgentSettings & { inputs?: number };
  onActivity: OnActivity;
  onEvent: (event: AttemptEvent) => void;
};

/** Runs one agent on one corpus, and grades what it leaves. A fault of ours ends it as errored, with its work kept. */
export async function runAttempt(store: Store, machinery: Machinery, attempt: Attempt): Promise<void> {
  const { id, corpus, agent, settings, onActivity, onEvent } = attempt;
  const record = async (...events: AttemptEvent[]): Promise<void> => {
    await appendEvents(store, id, events);
    events.forEach(onEvent);
  };

  await record({ type: 'start', corpusHash: corpus.hash, evaluator: VERSION, settings });
  try {
    const grader = await prepareGrader(corpus, machinery, onActivity);
    const { stop, candidate } = await agent({ grader, record, onActivity });
    await record({ type: 'snapshot', files: candidate }, { type: 'stop', reason: stop });

    const seed = await verdictSeed(store, corpus.hash);
    const forVerdict: OnActivity = (activity) => onActivity(`verdict: ${activity}`);
    const result = await grade(grader, candidate, { seed, inputs: settings.inputs, onActivity: forVerdict });
    await record({ type: 'grade', grade: result, provisional: false });
  } catch (error) {
    await record({ type: 'error', message: messageOf(error) });
  }
}
