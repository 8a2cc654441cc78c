import type { Judge } from '../agent/judge/judge.js';
import type { Judgement } from '../agent/judge/judgement.js';
import type { Corpus } from '../corpora/corpus.js';
import type { Candidate } from '../graders/candidate.js';
import type { Held } from './hold.js';

/** One that is not new was in the attempt's log already, and cost nothing this time. */
export type Judged = { judgement: Judgement; isNew: boolean };

/** What the judge makes of an attempt's crate. A new judgement is for the caller to record. */
export async function judgeAttempt(
  judge: Judge,
  corpus: Corpus,
  candidate: Candidate,
  { history, signal, onActivity }: Pick<Held, 'history' | 'signal' | 'onActivity'>,
): Promise<Judged> {
  const earlier = history
    .slice(history.findLastIndex(({ type }) => type === 'snapshot') + 1)
    .flatMap((event) => (event.type === 'judgement' ? event.judgement : []))
    .findLast((judgement) => judge.hasDecided(judgement, corpus, candidate));
  return { judgement: earlier ?? (await judge.judge(corpus, candidate, { signal, onActivity })), isNew: !earlier };
}
