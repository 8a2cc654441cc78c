import type { AgentEvent } from '../agent/events.js';
import { Log } from '../agent/log.js';
import { markAll } from '../agent/output-prediction/mark.js';
import type { Agent, Task } from '../agent/task.js';
import type { Corpus } from '../corpora/corpus.js';
import type { AttemptEvent } from '../store/events.js';
import { messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';
import type { Held } from './hold.js';
import type { Worker } from './worker.js';

/** What a model or its Rust does wrong is a result, and never thrown. So whatever is thrown is ours, and may be retried. */
export async function recordingErrors(
  { record, signal }: Held,
  work: () => Promise<void>,
  isRetried?: (error: unknown) => Promise<boolean>,
): Promise<void> {
  await record({ type: 'start', evaluator: VERSION });
  try {
    await work();
  } catch (error) {
    signal.throwIfAborted();
    await record({ type: 'error', message: messageOf(error), isRetried: (await isRetried?.(error)) ?? false });
  }
}

/** The first stage of an attempt. Its agent goes on from where the log ends, until it stops. */
export async function translate(worker: Worker, attempt: Held, corpus: Corpus, agent: Agent): Promise<void> {
  const { record, onActivity, signal } = attempt;
  const log = new Log((events) => record(...events), attempt.history.filter(isAgentEvent));
  const inTurn: Task['inTurn'] = (work) => {
    onActivity('waiting for its turn to build');
    return worker.builds(() => {
      signal.throwIfAborted();
      return work();
    });
  };
  const reason = await agent({
    ...{ corpus, log, onActivity, inTurn, signal },
    analysis: await worker.analysisOf(corpus, onActivity),
    toolchain: worker.machinery.toolchain,
    grader: () => worker.graderOf(corpus, onActivity),
  });
  if (attempt.assignment.settings.agent === 'predict-output') {
    // Marking takes no time, so it does not wait in the verdicts' lane.
    await record({ type: 'stop', reason }, marksFor(log.events));
    return;
  }
  await log.record({ type: 'snapshot', files: log.crate });
  await record({ type: 'stop', reason });
}

export function marksFor(events: readonly AttemptEvent[]): AttemptEvent {
  return { type: 'marks', ...markAll(events.filter(isAgentEvent)) };
}

export function isAgentEvent(event: AttemptEvent): event is AgentEvent {
  return !['assignment', 'start', 'stop', 'hacks', 'judgement', 'error', 'cancel'].includes(event.type);
}
