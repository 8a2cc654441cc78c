import { modelOf } from '../agent/settings.js';
import { chunksOf } from '../system/collections.js';
import { claimAttempt, type Standing } from './claims.js';
import type { Assignment, AttemptEvent } from './events.js';
import { appendEvents } from './log.js';
import { now, type Store, type Tables } from './schema.js';
import { figuresOf, PLANNED, summarize } from './summary.js';

export type AttemptRow = Tables['attempts'];

export type Planned = { assignment: Assignment; repeat: number };

/** Well under either database's limit on the values of one statement. */
const ROWS_AT_ONCE = 500;

export function attemptsOf(store: Store, run: string): Promise<AttemptRow[]> {
  return store.selectFrom('attempts').selectAll().where('run', '=', run).orderBy('position').execute();
}

export async function countAttemptsLike(store: Store, like: Partial<AttemptRow>): Promise<number> {
  const { count } = await store
    .selectFrom('attempts')
    .select(({ fn }) => fn.countAll().as('count'))
    .where((where) => where.and(like))
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** Adds attempts after those that a run has, and returns their ids. It belongs inside `planRun`. */
export async function addAttempts(transaction: Store, run: string, planned: Planned[]): Promise<string[]> {
  const count = await countAttemptsLike(transaction, { run });
  const all = planned.map((each, index) => rowsOf(run, count + index + 1, each));
  for (const rows of chunksOf(all, ROWS_AT_ONCE)) {
    for (const table of ['attempts', 'summaries', 'events'] as const) {
      await transaction
        .insertInto(table)
        .values(rows.map((each) => each[table]))
        .execute();
    }
  }
  return all.map(({ attempts }) => attempts.id);
}

/** Appends an event from outside, if `applies`. Whoever held the attempt can write no more. */
export async function amendAttempt(
  store: Store,
  attempt: string,
  event: AttemptEvent,
  applies: (standing: Standing) => boolean,
): Promise<boolean> {
  const amend = async (transaction: Store): Promise<boolean> => {
    const claim = await claimAttempt(transaction, attempt, null, applies);
    if (claim) await appendEvents(transaction, claim, [event]);
    return claim !== undefined;
  };
  return await (store.isTransaction ? amend(store) : store.transaction().execute(amend));
}

function rowsOf(
  run: string,
  position: number,
  { assignment, repeat }: Planned,
): Pick<Tables, 'attempts' | 'summaries' | 'events'> {
  const { corpus, settings } = assignment;
  const [id, at] = [`${run}.${position}`, now()];
  const summary = summarize(PLANNED, { type: 'assignment', at, ...assignment });
  const subject = { id, run, position, repeat, corpus: corpus.name, agent: settings.agent, model: modelOf(settings) };
  const untouched = { worker: null, claim: 0, last_write: null, postponed: null, activity: null, activity_at: null };
  return {
    attempts: { ...subject, ...untouched, ...figuresOf(summary), event_count: 1, changed_at: at },
    summaries: { attempt: id, summary: JSON.stringify(summary) },
    events: { attempt: id, sequence: 0, at, type: 'assignment', data: JSON.stringify(assignment) },
  };
}
