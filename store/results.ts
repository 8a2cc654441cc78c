import { EvaluatorError } from '../system/errors.js';
import type { Assignment } from './events.js';
import type { Store } from './schema.js';
import type { Scoring, Spent } from './scoring.js';
import type { Summary } from './summary.js';

/** All that a report needs of one attempt. */
export type Result = Pick<Assignment, 'corpus' | 'settings'> &
  Pick<Scoring, 'curve' | 'history'> &
  Spent & { id: string; cost: number | null };

/** Oldest first. */
export async function listRuns(store: Store): Promise<string[]> {
  const rows = await store.selectFrom('runs').select('id').orderBy('created_at').orderBy('id').execute();
  return rows.map(({ id }) => id);
}

/** It differs whenever `listRuns` or `readResults` would, since logs only grow. */
export async function stampOfResults(store: Store): Promise<string> {
  const { events } = await store
    .selectFrom('attempts')
    .select(({ fn }) => fn.sum('event_count').as('events'))
    .executeTakeFirstOrThrow();
  const { runs } = await store
    .selectFrom('runs')
    .select(({ fn }) => fn.countAll().as('runs'))
    .executeTakeFirstOrThrow();
  return `${runs} ${events}`;
}

/** In the order in which they were planned. It reads summaries, and no event. */
export async function readResults(store: Store, runs: string[]): Promise<Result[]> {
  if (runs.length === 0) return [];
  const rows = await store
    .selectFrom('attempts')
    .innerJoin('summaries', 'summaries.attempt', 'attempts.id')
    .select(['id', 'run', 'position', 'summary'])
    .where('run', 'in', runs)
    .execute();
  // The database would have to move every summary to sort them.
  rows.sort((a, b) => runs.indexOf(a.run) - runs.indexOf(b.run) || a.position - b.position);
  return rows.map(({ id, summary }): Result => {
    const { scoring, turns, tokens, seconds, cost } = JSON.parse(summary) as Summary;
    if (!scoring?.assignment) throw new EvaluatorError(`The summary of ${id} does not say what it was assigned.`);
    return { id, ...scoring.assignment, curve: scoring.curve, history: scoring.history, turns, tokens, seconds, cost };
  });
}
