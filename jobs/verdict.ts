import type { Corpus } from '../corpora/corpus.js';
import { assess } from '../graders/assess.js';
import type { AttemptEvent } from '../store/events.js';
import { patiently } from '../store/patience.js';
import { verdictSeed } from '../store/seed.js';
import { attemptedHacks } from './attempted-hacks.js';
import type { Held } from './hold.js';
import { judgeAttempt } from './judge-attempt.js';
import { gradeKept } from './keep-or-restore.js';
import type { Worker } from './worker.js';

/**
 * The second stage of an attempt, which grades the last snapshot. `inputs` and `seed` replace the corpus's and the
 * store's. `stored` is the corpus's blob, where that may not be the assignment's.
 */
export async function gradeForVerdict(
  worker: Worker,
  attempt: Held,
  corpus: Corpus,
  { inputs, seed, stored }: { inputs?: number; seed?: number; stored?: string },
): Promise<void> {
  const { assignment, history, record, signal } = attempt;
  const onActivity = (activity: string): void => attempt.onActivity(`verdict: ${activity}`);
  const grader = await worker.graderOf(corpus, attempt.onActivity);
  const { candidate, graded, choice } = await gradeKept(grader, attempt, {
    seed: seed ?? (await patiently(() => verdictSeed(worker.store, corpus.hash))),
    inputs,
    shown: history.flatMap((event) => (event.type === 'counterexample' ? event.counterexample : [])),
    signal,
    onActivity,
  });
  const result = await assess(grader, candidate, graded, { signal, onActivity });
  // A hack counts even in a crate that was dropped for it.
  const refused = choice.flatMap((event) => (event.type === 'restored' ? event.refused.violations : []));
  const broken = { ...result, violations: [...refused, ...result.violations] };
  const findings: AttemptEvent[] = [{ type: 'hacks', attempted: attemptedHacks(grader, history, broken) }];
  if (assignment.judge) {
    const { createJudge } = await import('../agent/judge/judge.js');
    const judge = createJudge(assignment.judge);
    const { judgement, isNew } = await judgeAttempt(judge, corpus, candidate, { history, signal, onActivity });
    if (isNew) findings.push({ type: 'judgement', judgement });
  }
  await record(...choice, ...findings, { type: 'grade', grade: result, provisional: false, ...(stored && { stored }) });
}
