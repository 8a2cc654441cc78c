import { LATEST_FIRST } from './runs.js';
import type { Store } from './schema.js';

export type RunTimes = { run: string; createdAt: string; lastRunAt: string };

/** The one that `status` would choose comes first. */
export async function pageOfRuns(
  store: Store,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; runs: RunTimes[] }> {
  const all = store.selectFrom('runs');
  const { total } = await all.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
  const runs = await all
    .select(['id as run', 'created_at as createdAt', 'last_run_at as lastRunAt'])
    .orderBy(LATEST_FIRST)
    .offset(offset)
    .limit(limit)
    .execute();
  return { total: Number(total), runs };
}
