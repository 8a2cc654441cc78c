import type { AgentEvent, StopReason } from '../agent/events.js';
import { Log } from '../agent/log.js';
import type { Agent } from '../agent/task.js';
import type { Corpus } from '../corpora/corpus.js';
import { grade } from '../graders/grade.js';
import { buildCorpus, type Grader, type OnActivity, prepareGrader } from '../graders/grader.js';
import type { Claim } from '../store/claims.js';
import type { AttemptEvent } from '../store/events.js';
import { appendEvents, readEvents } from '../store/log.js';
import { verdictSeed } from '../store/seed.js';
import { messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';
import type { Worker } from './worker.js';

/** An assignment, made ready to run. */
export type Job = { corpus: Corpus; agent: Agent; inputs?: number };

type Attempt = Pick<Job, 'corpus' | 'inputs'> & {
  log: Log;
  hasStopped: boolean;
  grader: () => Promise<Grader>;
  record: (...events: AttemptEvent[]) => Promise<void>;
  onActivity: OnActivity;
};

/** Takes an attempt from where its log ends to a verdict. A fault of ours ends it as errored, with its work kept. */
export async function runAttempt(worker: Worker, claim: Claim, job: Job): Promise<void> {
  const attempt = await openAttempt(worker, claim, job);
  await attempt.record({ type: 'start', evaluator: VERSION });
  try {
    if (!attempt.hasStopped) await attempt.record({ type: 'stop', reason: await runAgent(worker, attempt, job.agent) });
    await gradeForVerdict(worker, attempt);
  } catch (error) {
    await attempt.record({ type: 'error', message: messageOf(error) });
  }
}

/** Adds a grade of the attempt's last snapshot. If that fails, the attempt stays as it was. */
export async function regradeAttempt(
  worker: Worker,
  claim: Claim,
  job: Omit<Job, 'agent'>,
  seed?: number,
): Promise<void> {
  await gradeForVerdict(worker, await openAttempt(worker, claim, job), seed);
}

async function openAttempt(worker: Worker, claim: Claim, { corpus, inputs }: Omit<Job, 'agent'>): Promise<Attempt> {
  const { store, machinery, heartbeat, onEvent } = worker;
  const history = await readEvents(store, claim.attempt);
  const record = async (...events: AttemptEvent[]): Promise<void> => {
    await appendEvents(store, claim, events);
    for (const event of events) onEvent?.(event, { id: claim.attempt, corpus: corpus.name, history });
  };
  const onActivity: OnActivity = (activity) => {
    heartbeat.setActivity(claim.attempt, activity);
    worker.onActivity?.(activity);
  };
  let prepared: Promise<Grader> | undefined;
  const grader = (): Promise<Grader> => {
    prepared ??= prepareGrader(corpus, machinery, onActivity);
    return prepared;
  };
  const log = new Log((events) => record(...events), history.filter(isAgents));
  return { corpus, inputs, log, hasStopped: history.some(({ type }) => type === 'stop'), grader, record, onActivity };
}

function isAgents(event: AttemptEvent): event is AgentEvent {
  return !['assignment', 'start', 'stop', 'error'].includes(event.type);
}

async function runAgent({ machinery: { toolchain } }: Worker, attempt: Attempt, agent: Agent): Promise<StopReason> {
  const { corpus, grader, log, onActivity } = attempt;
  const { analysis } = await buildCorpus(corpus, toolchain, onActivity);
  const reason = await agent({ corpus, analysis, toolchain, grader, log, onActivity });
  await log.record({ type: 'snapshot', files: log.crate });
  return reason;
}

async function gradeForVerdict({ store }: Worker, attempt: Attempt, seed?: number): Promise<void> {
  const { corpus, inputs, log, record, onActivity } = attempt;
  const result = await grade(await attempt.grader(), log.crate, {
    seed: seed ?? (await verdictSeed(store, corpus.hash)),
    inputs,
    onActivity: (activity) => onActivity(`verdict: ${activity}`),
  });
  await record({ type: 'grade', grade: result, provisional: false });
}
