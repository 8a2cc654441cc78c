import { sql } from './kysely.js';
import { type Fraction, MEANS } from './means.js';
import type { Present } from './present.js';
import type { Store } from './schema.js';

export type Entry = { run: string; agent: string; model: string | null };

/** What a run's overview lacks, for one agent and model. */
export type Tally = Entry & Record<Fraction | 'turns', number | null> & Record<'queued' | 'errors', number>;

/** Each agent and model of each run, the one that changed last first. */
export async function entriesByChange(store: Store): Promise<(Entry & { attempts: number })[]> {
  const rows = await store
    .selectFrom('attempts')
    .select(({ fn }) => ['run', 'agent', 'model', fn.countAll().as('attempts')])
    .groupBy(['run', 'agent', 'model'])
    .orderBy(({ fn }) => fn.max('changed_at'), 'desc')
    .orderBy(({ fn }) => fn.min('position'))
    .execute();
  return rows.map((row) => ({ ...row, attempts: Number(row.attempts) }));
}

export async function talliesOf(store: Store, run: string, { state }: Present): Promise<Tally[]> {
  const rows = await store
    .selectFrom('attempts')
    .select(({ fn }) => ['run', 'agent', 'model', ...MEANS, fn.sum<number | null>('turns').as('turns')])
    .select(sql`count(case when ${state} in ('planned', 'interrupted') and postponed is null then 1 end)`.as('queued'))
    .select(sql`count(case when verdict = 'error' then 1 end)`.as('errors'))
    .where('run', '=', run)
    .groupBy(['run', 'agent', 'model'])
    .execute();
  return rows.map(({ turns, queued, errors, ...rest }) => {
    return { ...rest, turns: turns === null ? null : Number(turns), queued: Number(queued), errors: Number(errors) };
  });
}
