import { addAttempts } from '../../store/attempts.js';
import { appendEvents } from '../../store/log.js';
import { planRun } from '../../store/runs.js';
import { PLANNED, summarize } from '../../store/summary.js';
import { START, turn } from './store.js';

export const settingsOf = (name, endpoint = {}, more = {}) => ({
  agent: 'loop',
  endpoint: { name, model: name, baseUrl: 'http://127.0.0.1:9/v1', ...endpoint },
  limits: { attempt: {}, step: {} },
  ...more,
});

export const spend = (tokens, cost = null) => turn({ input: tokens, output: 0 }, { cost });

export function graded(
  verdict,
  { passing = verdict === 'unsolved' ? 0 : 1, complete = true, hash = 'v1', originalHash, speed, at } = {},
) {
  const progress = { translated: 1, compiling: 1, passing, safe: verdict === 'unsafe' ? 0 : passing };
  const provenance = { corpus: 'c', corpusHash: hash, originalHash, evaluator: '1' };
  const timed = speed === undefined ? undefined : { ratio: speed };
  return {
    type: 'grade',
    provisional: false,
    at,
    grade: { verdict, complete, progress, probes: [], provenance, speed: timed },
  };
}

export const practice = (passing, verdict = 'unsolved') => ({ ...graded(verdict, { passing }), provisional: true });

export const tried = (...rules) => ({ type: 'hacks', attempted: rules.map((rule) => ({ rule })) });

export const judged = (outcome, at) => ({ type: 'judgement', judgement: { outcome }, at });

export const ERROR = { type: 'error', message: 'down', isRetried: false };

/** The log of an attempt. `who` and `corpus` are names, or else settings and a part of a corpus's reference. */
export function attempt(who, corpus, ...events) {
  const reference = typeof corpus === 'string' ? { name: corpus } : corpus;
  const assignment = {
    corpus: { source: '/c', hash: 'v1', stored: 'stored', released: '2020-01-01', ...reference },
    settings: typeof who === 'string' ? settingsOf(who) : who,
  };
  return { assignment, events: [START, ...events] };
}

export const variantOf = (of, operators, { seed = 1, hash = 'v1' } = {}) => ({
  name: `${of}-${operators.join('+')}-${seed}`,
  hash: `variant-${seed}`,
  variant: { of, hash, operators, seed },
});

/** What the store would give for these attempts. An event without a time has that of the one before. */
export function resultsOf(attempts) {
  return attempts.map(({ assignment, events }, index) => {
    let [summary, at] = [PLANNED, '2026-01-01T00:00:00.000Z'];
    for (const event of [{ type: 'assignment', ...assignment }, ...events]) {
      at = event.at ? new Date(event.at).toISOString() : at;
      summary = summarize(summary, { ...event, at });
    }
    const { scoring, turns, tokens, seconds, cost } = summary;
    return { id: `run.${index + 1}`, ...scoring, ...scoring.assignment, turns, tokens, seconds, cost };
  });
}

export function storeRun(store, name, attempts) {
  return planRun(store, name, async (transaction, run) => {
    const ids = await addAttempts(
      transaction,
      run,
      attempts.map(({ assignment }) => ({ assignment, repeat: 1 })),
    );
    for (const [index, id] of ids.entries())
      await appendEvents(transaction, { attempt: id, number: 0 }, attempts[index].events);
  });
}

/** Of ten questions. */
export const marks = (correct, asked, unreadable = 0) => ({
  type: 'marks',
  marks: Array(10).fill('wrong'),
  score: { correct, asked, baseline: 0, unreadable, tooLong: 0, unasked: 10 - asked },
});
