import { addAbortListener } from 'node:events';
import pLimit from 'p-limit';
import { nameOf } from '../agent/settings.js';
import { type Candidate, EMPTY_CRATE } from '../graders/candidate.js';
import type { OnActivity } from '../graders/grader.js';
import { type Claim, ClaimLost, releaseClaim } from '../store/claims.js';
import type { Assignment, AttemptEvent } from '../store/events.js';
import { appendEvents, readEvents } from '../store/log.js';
import { patiently, StoreOutage } from '../store/patience.js';
import { EvaluatorError } from '../system/errors.js';
import type { Worker } from './worker.js';

/** An attempt, while this process may write to it. */
export type Held = {
  assignment: Assignment;
  /** What its log held when it was taken. */
  history: AttemptEvent[];
  /** Its last snapshot. */
  crate: () => Candidate;
  /** Commits events, together or not at all. */
  record: (...events: AttemptEvent[]) => Promise<void>;
  onActivity: OnActivity;
  /** Aborted once it can no longer be written to. */
  signal: AbortSignal;
};

/** What holding needs of a process. Work that builds nothing has no need of a toolchain. */
export type Holder = Pick<Worker, 'store' | 'heartbeat' | 'leaving' | 'gone' | 'onEvent' | 'onActivity'>;

/**
 * Does `work` on a claimed attempt, and then releases it. Returns whether `work` got to its end, which it does not if the
 * attempt is cancelled, taken over or handed back. It is then left to wind down by itself, and can record nothing.
 */
export async function holding(worker: Holder, claim: Claim, work: (attempt: Held) => Promise<void>): Promise<boolean> {
  const { store, heartbeat, leaving, gone } = worker;
  const history = await patiently(() => readEvents(store, claim.attempt));
  const assignment = history.findLast((event) => event.type === 'assignment') as Assignment;
  const { corpus, settings } = assignment;
  const observed = { id: claim.attempt, corpus: corpus.name, translator: nameOf(settings), history };

  const ending = new AbortController();
  const { signal } = ending;
  const ended = new Promise<false>((resolve) => addAbortListener(signal, () => resolve(false)));
  const end = (): void => ending.abort(new EvaluatorError(`This process no longer holds ${claim.attempt}.`));
  // Half a verdict is worth nothing, so there is no next event to wait for.
  const hasStopped = history.some(({ type }) => type === 'stop');
  using _leaving = addAbortListener((hasStopped ? leaving : gone).signal, end);
  using followed = heartbeat.follow(claim, end);

  const onActivity: OnActivity = (activity) => {
    if (signal.aborted) return;
    followed.setActivity(activity);
    worker.onActivity?.(activity);
  };
  let crate = crateIn(history);
  const inOrder = pLimit(1);
  const commit = async (events: AttemptEvent[]): Promise<void> => {
    signal.throwIfAborted();
    await appendEvents(store, claim, events, onActivity).catch((error: unknown) => {
      if (error instanceof ClaimLost || error instanceof StoreOutage) ending.abort(error);
      throw error;
    });
    for (const event of events) {
      if (event.type === 'snapshot') crate = event.files;
      worker.onEvent?.(event, observed);
    }
    if (leaving.signal.aborted) end();
    signal.throwIfAborted();
  };

  const held: Held = {
    assignment,
    history,
    crate: () => crate,
    record: (...events) => inOrder(commit, events),
    onActivity,
    signal,
  };
  const [outcome] = await Promise.allSettled([Promise.race([ended, work(held).then(() => true)])]);
  end();
  if (signal.reason instanceof StoreOutage) throw signal.reason;
  await releaseClaim(store, claim);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

/** As the last of these events left it. */
export function crateIn(events: AttemptEvent[]): Candidate {
  return events.findLast((event) => event.type === 'snapshot')?.files ?? EMPTY_CRATE;
}
