import { claimAttempt, type Standing, standingOf } from '../../store/claims.js';
import { patiently } from '../../store/patience.js';
import { noteWorkBegan, readPolicy } from '../../store/runs.js';
import { dueIn, VERDICTS } from '../../store/schedule.js';
import type { Store } from '../../store/schema.js';
import { InputError, LastingError } from '../../system/errors.js';
import { agentFor } from '../assignment.js';
import { recordingErrors, translate } from '../attempt.js';
import { type Held, holding } from '../hold.js';
import { unpackCorpus } from '../stored-corpus.js';
import { gradeForVerdict } from '../verdict.js';
import type { Worker } from '../worker.js';
import { admits } from './admission.js';

/** What differs between the schedulers. */
export type Terms = {
  mayTake: (standing: Standing) => boolean | Promise<boolean>;
  /** Comes before an error is recorded, and may hand the attempt back in its place. */
  onError?: () => Promise<void>;
};

/** Where and when an attempt goes on. `isHeld` says that a live process has it. */
export type Next = { lane: string; delayMs: number; isHeld: boolean };

const RETRY_MS = { first: 5000, factor: 4, longest: 600_000 };
const LOOK_AGAIN_MS = 1000;

/**
 * Takes an attempt through the stage that belongs to this lane, if it is due there, and says what is next for it. It
 * goes by the store alone, so it does no harm to call it twice.
 */
export async function advance(worker: Worker, id: string, lane: string, terms: Terms): Promise<Next | undefined> {
  const { store, heartbeat, leaving } = worker;
  const claim = await patiently(async () => {
    const standing = await standingOf(store, id);
    if (dueIn(standing) !== lane || !(await admits(store, standing)) || leaving.signal.aborted) return undefined;
    await noteWorkBegan(store, standing.run);
    return await claimAttempt(store, id, heartbeat.worker, (now) => dueIn(now) === lane && terms.mayTake(now));
  });
  const isRetried = async (error: unknown): Promise<boolean> => {
    await terms.onError?.();
    return !(error instanceof LastingError || error instanceof InputError) && patiently(() => hasTriesLeft(store, id));
  };
  if (claim)
    await holding(worker, claim, (held) => recordingErrors(held, () => runStage(worker, held, lane), isRetried));

  const after = await patiently(() => standingOf(store, id));
  const next = dueIn(after);
  if (next === undefined) return undefined;
  const delayMs = next !== lane ? 0 : after.failures > 0 ? retryDelay(after.failures) : LOOK_AGAIN_MS;
  return { lane: next, delayMs, isHeld: after.isHeld };
}

async function runStage(worker: Worker, attempt: Held, lane: string): Promise<void> {
  const { store } = worker;
  const { assignment } = attempt;
  const corpus = await patiently(() => unpackCorpus(store, assignment.corpus.stored));
  if (lane === VERDICTS) await gradeForVerdict(worker, attempt, corpus, assignment);
  else await translate(worker, attempt, corpus, await agentFor(store, assignment, corpus));
}

export async function hasTriesLeft(store: Store, id: string): Promise<boolean> {
  const { run, failures } = await standingOf(store, id);
  return failures < (await readPolicy(store, run)).retries;
}

function retryDelay(failures: number): number {
  return Math.min(RETRY_MS.first * RETRY_MS.factor ** (failures - 1), RETRY_MS.longest);
}
