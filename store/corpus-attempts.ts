import type { Store } from './schema.js';

/** Older ones are seldom of the version that is wanted, and each costs a look at its log. */
const MOST_RECENT = 20;

export async function countAttemptsOn(store: Store, corpus: string): Promise<number> {
  const { count } = await store
    .selectFrom('attempts')
    .select(({ fn }) => fn.countAll().as('count'))
    .where('corpus', '=', corpus)
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** The ids of the latest that have a verdict, or else that one of these agents has begun. */
export async function recentAttemptsOn(store: Store, corpus: string, agents?: string[]): Promise<string[]> {
  const rows = await store
    .selectFrom('attempts')
    .select('id')
    .where('corpus', '=', corpus)
    .where((where) =>
      agents ? where('agent', 'in', agents).and('has_begun', '=', 1) : where('verdict', 'is not', null),
    )
    .orderBy('changed_at', 'desc')
    .limit(MOST_RECENT)
    .execute();
  return rows.map(({ id }) => id);
}
