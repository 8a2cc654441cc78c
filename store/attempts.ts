import { modelOf } from '../agent/settings.js';
import { claimAttempt, type Standing } from './claims.js';
import type { Assignment, AttemptEvent } from './events.js';
import { appendEvents } from './log.js';
import { now, type Store, type Tables } from './schema.js';
import { figuresOf, PLANNED } from './summary.js';

export type AttemptRow = Tables['attempts'];

export function attemptsOf(store: Store, run: string): Promise<AttemptRow[]> {
  return store.selectFrom('attempts').selectAll().where('run', '=', run).orderBy('position').execute();
}

/** Adds attempts after those that a run has, and returns their ids. It belongs inside `planRun`. */
export async function addAttempts(
  transaction: Store,
  run: string,
  planned: { assignment: Assignment; repeat: number }[],
): Promise<string[]> {
  const { count } = await transaction
    .selectFrom('attempts')
    .select(({ fn }) => fn.countAll().as('count'))
    .where('run', '=', run)
    .executeTakeFirstOrThrow();
  const ids: string[] = [];
  for (const { assignment, repeat } of planned) {
    const position = Number(count) + ids.length + 1;
    const id = `${run}.${position}`;
    const { corpus, settings } = assignment;
    const subject = { id, run, position, repeat, corpus: corpus.name, agent: settings.agent, model: modelOf(settings) };
    await transaction
      .insertInto('attempts')
      .values({ ...subject, ...figuresOf(PLANNED), claim: 0, event_count: 0, changed_at: now() })
      .execute();
    await transaction
      .insertInto('summaries')
      .values({ attempt: id, summary: JSON.stringify(PLANNED) })
      .execute();
    await appendEvents(transaction, { attempt: id, number: 0 }, [{ type: 'assignment', ...assignment }]);
    ids.push(id);
  }
  return ids;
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
