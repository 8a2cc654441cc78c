import type { Expression, RawBuilder, SqlBool } from 'kysely';
import type { Verdict } from '../graders/result.js';
import { sql } from './kysely.js';
import { type Present, presentOf } from './present.js';
import { LATEST_FIRST } from './runs.js';
import type { State, Store } from './schema.js';
import { type AttemptStatus, statusesOf } from './status.js';

export const SORTS = ['number', 'corpus', 'model', 'outcome', 'passing', 'turns', 'tokens', 'cost', 'changed'] as const;

export type AttemptQuery = Partial<Record<'run' | 'corpus' | 'agent' | 'model', string>> & {
  state?: State;
  verdict?: Verdict;
  /** Only those that are stalled, or ended in an error of ours. */
  attention?: boolean;
  sort: (typeof SORTS)[number];
  order: 'asc' | 'desc';
  offset: number;
  limit: number;
};

export type ListedAttempt = AttemptStatus & { run: string; events: number; changedAt: string };

/** One page of the attempts of any runs, and how many there are on all pages. Only that page's summaries are read. */
export async function pageOfAttempts(
  store: Store,
  query: AttemptQuery,
): Promise<{ total: number; attempts: ListedAttempt[] }> {
  const present = await presentOf(store);
  const { run, corpus, agent, model, verdict, state, attention, sort, order, offset, limit } = query;
  let matching = store.selectFrom('attempts').where((where) => where.and({ run, corpus, agent, model, verdict }));
  if (state) matching = matching.where(present.state, '=', state);
  if (attention) matching = matching.where(needsAttention(present));
  const { total } = await matching.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();

  const key = keyOf(sort, present);
  const rows = await matching
    .innerJoin('runs', 'runs.id', 'attempts.run')
    .select(['attempts.id', 'run', 'event_count as events', 'changed_at as changedAt'])
    // The two databases put the unknown at different ends.
    .orderBy(sql`${key} is null`)
    .$if(sort === 'number', (sorted) => sorted.orderBy(LATEST_FIRST))
    .orderBy(key, order)
    .orderBy('run')
    .orderBy('position')
    .offset(offset)
    .limit(limit)
    .execute();
  const statuses = await statusesOf(store, present, ['', ...rows.map(({ id }) => id)]);
  const byId = new Map(statuses.map((status) => [status.id, status]));
  return { total: Number(total), attempts: rows.map((row) => ({ ...(byId.get(row.id) as AttemptStatus), ...row })) };
}

export function needsAttention({ isStalled }: Present): RawBuilder<SqlBool> {
  return sql`(${isStalled} = 1 or coalesce(verdict, '') = 'error')`;
}

function keyOf(sort: AttemptQuery['sort'], { state }: Present): Expression<unknown> {
  const keys: Partial<Record<typeof sort, Expression<unknown>>> = {
    number: sql.ref('position'),
    model: sql`coalesce(model, agent)`,
    outcome: sql`case when state = 'graded' and verdict is not null then verdict else ${state} end`,
    passing: sql`coalesce(passing, predicted)`,
    changed: sql.ref('changed_at'),
  };
  return keys[sort] ?? sql.ref(sort);
}
