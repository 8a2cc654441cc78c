import type { Store } from './schema.js';

export type RunTimes = { run: string; createdAt: string; submittedAt: string };

/** The one that was last run or resumed comes first, as `status` would choose it. */
export async function pageOfRuns(
  store: Store,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; runs: RunTimes[] }> {
  const all = store.selectFrom('runs');
  const { total } = await all.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
  const runs = await all
    .select(['id as run', 'created_at as createdAt', 'submitted_at as submittedAt'])
    .orderBy('submitted_at', 'desc')
    .orderBy('id')
    .offset(offset)
    .limit(limit)
    .execute();
  return { total: Number(total), runs };
}
