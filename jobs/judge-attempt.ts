import type { Judge } from '../agent/judge/judge.js';
import type { Judgement } from '../agent/judge/judgement.js';
import type { Corpus } from '../corpora/corpus.js';
import type { Held } from './hold.js';

/** One that is not new was in the attempt's log already, and cost nothing this time. */
export type Judged = { judgement: Judgement; isNew: boolean };

/** What the judge makes of an attempt's last snapshot. A new judgement is for the caller to record. */
export async function judgeAttempt(judge: Judge, attempt: Held, corpus: Corpus): Promise<Judged> {
  const { history, signal, onActivity } = attempt;
  const candidate = attempt.crate();
  const earlier = history
    .slice(history.findLastIndex(({ type }) => type === 'snapshot') + 1)
    .flatMap((event) => (event.type === 'judgement' ? event.judgement : []))
    .findLast((judgement) => judge.hasDecided(judgement, corpus, candidate));
  return { judgement: earlier ?? (await judge.judge(corpus, candidate, { signal, onActivity })), isNew: !earlier };
}
