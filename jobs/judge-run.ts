import pLimit from 'p-limit';
import type { Judge } from '../agent/judge/judge.js';
import type { OnActivity } from '../graders/grader.js';
import { findAttempts } from '../store/choose.js';
import { claimAttempt } from '../store/claims.js';
import { startHeartbeat } from '../store/heartbeat.js';
import { openStore } from '../store/open.js';
import { allInOrder } from '../system/collections.js';
import { InputError } from '../system/errors.js';
import { type Holder, holding } from './hold.js';
import { type Judged, judgeAttempt } from './judge-attempt.js';
import { requireRun } from './results.js';
import { gradedCorpusOf } from './stored-corpus.js';

/** The judgement is null for an attempt that another process holds. */
export type JudgedAttempt = { id: string; corpus: string } & (Judged | { judgement: null; isNew: false });

export type JudgeRunOptions = {
  attempt?: string;
  onActivity?: OnActivity;
  onJudged?: (attempt: JudgedAttempt) => void;
};

/** Judges a run's graded attempts, each against its corpus as the attempt had it, and adds that to their logs. */
export async function judgeRun(
  judge: Judge,
  name: string | undefined,
  { attempt: wanted, onActivity, onJudged }: JudgeRunOptions = {},
): Promise<{ run: string; attempts: JudgedAttempt[] }> {
  const run = await requireRun(name, 'judge', wanted);
  await using store = await openStore();
  const translations = (await findAttempts(store, run, wanted)).filter(({ agent }) => agent !== 'predict-output');
  if (translations.length === 0)
    throw new InputError(`${wanted ?? run} only predicted outputs, and has no Rust to judge.`);
  const chosen = translations.filter(({ state }) => state === 'graded');
  if (chosen.length === 0) {
    throw new InputError(`${wanted ?? run} has no grade yet. To go on: translate-eval resume ${run}`);
  }

  // With the run's name, it would seem to be a worker that takes on the run's planned attempts.
  await using heartbeat = await startHeartbeat(store, '');
  const limit = pLimit(judge.atOnce);
  const judgeOne = async ({ id, corpus }: { id: string; corpus: string }): Promise<JudgedAttempt> => {
    const judged = await judgeHeld(judge, id, {
      ...{ store, heartbeat, leaving: new AbortController(), gone: new AbortController() },
      onActivity: (activity) => onActivity?.(`${id}: ${activity}`),
    });
    const result: JudgedAttempt = { id, corpus, ...(judged ?? { judgement: null, isNew: false }) };
    onJudged?.(result);
    return result;
  };
  return { run, attempts: await allInOrder(chosen.map((attempt) => limit(judgeOne, attempt))) };
}

async function judgeHeld(judge: Judge, id: string, holder: Holder): Promise<Judged | undefined> {
  const { store, heartbeat } = holder;
  const claim = await claimAttempt(store, id, heartbeat.worker, ({ isHeld, state }) => !isHeld && state === 'graded');
  if (!claim) return undefined;
  let judged: Judged | undefined;
  const hasEnded = await holding(holder, claim, async (attempt) => {
    const corpus = await gradedCorpusOf(store, id);
    judged = await judgeAttempt(judge, corpus, attempt.crate(), attempt);
    if (judged.isNew) await attempt.record({ type: 'judgement', judgement: judged.judgement });
  });
  return hasEnded ? judged : undefined;
}
