import type { RawBuilder } from 'kysely';
import { sql } from './kysely.js';
import type { State, Store, Tables } from './schema.js';
import { liveWorkers } from './workers.js';

/** What no row says, since it depends on the time and on who is alive. The expressions are of a row of `attempts`. */
export type Present = { workers: Tables['workers'][]; state: RawBuilder<State>; isStalled: RawBuilder<0 | 1> };

/** An attempt that runs is stalled once it has had nothing new to say for this long. */
const STALL_MS = 10 * 60_000;

export async function presentOf(store: Store): Promise<Present> {
  const workers = await liveWorkers(store);
  const isServed = workers.some(({ run }) => run === null)
    ? sql.lit(true)
    : sql`attempts.run in ${listOf(workers.map(({ run }) => run ?? ''))}`;
  const state = sql<State>`case
    when state <> 'running' then state
    when worker in ${listOf(workers.map(({ id }) => id))} then 'running'
    when worker is null and postponed is null and ${isServed} then 'planned'
    else 'interrupted' end`;
  const since = new Date(Date.now() - STALL_MS).toISOString();
  const isStalled = sql<0 | 1>`case ${state}
    when 'interrupted' then 1
    when 'running' then case when changed_at < ${since} and coalesce(activity_at, '') < ${since} then 1 else 0 end
    else 0 end`;
  return { workers, state, isStalled };
}

/** SQL allows no empty list. */
function listOf(names: string[]): RawBuilder<unknown> {
  return sql`(${sql.join(['', ...names])})`;
}
