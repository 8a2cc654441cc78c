import { randomInt } from 'node:crypto';
import type { RawBuilder } from 'kysely';
import { NotFoundError } from '../system/errors.js';
import { sql } from './kysely.js';
import { now, type Store } from './schema.js';

/** How a run is worked through. None of it changes an attempt's result. */
export type Policy = {
  /** How many attempts work at once in a lane that has no limit of its own. */
  concurrency: number;
  /** How often an attempt is tried again after errors with no progress between them. */
  retries: number;
  /** In dollars. No attempt begins once the run has cost this much. */
  maxCost?: number;
  /** For the machine of `run` or `resume`. */
  builds?: number;
  verdicts?: number;
};

export const DEFAULT_POLICY: Policy = { concurrency: 4, retries: 0 };

/** The run that holds the attempt of every submission. */
export const SUBMISSIONS_RUN = 'submissions';

/**
 * For `order by`: the one that was last run or resumed comes first. Submissions come last, since a stranger's must not
 * change what a plain `cancel` or `status` means.
 */
export const LATEST_FIRST: RawBuilder<unknown> = sql`runs.id = ${sql.lit(SUBMISSIONS_RUN)}, last_run_at desc, runs.id`;

const ADJECTIVES =
  'amber bold brisk calm deft eager fleet gentle hardy keen lucid merry nimble quiet rapid sly tidy vivid'.split(' ');
const ANIMALS =
  'badger crane dingo egret ferret gecko heron ibis jackal koala lemur marten newt otter puffin raven stoat wren'.split(
    ' ',
  );

/**
 * Does `work` in one transaction, during which no one else plans this run. It is created if need be, and without a name
 * gets one that is easy to type.
 */
export function planRun<T>(
  store: Store,
  name: string | undefined,
  work: (transaction: Store, run: string) => Promise<T>,
): Promise<T> {
  return store.transaction().execute(async (transaction) => {
    if (name === undefined) return await work(transaction, await createUnnamed(transaction));
    await createRun(transaction, name);
    await transaction.updateTable('runs').set({ last_run_at: now() }).where('id', '=', name).execute();
    return await work(transaction, name);
  });
}

/** The run of that name, or else the latest, if there is one. */
export async function findRun(store: Store, name: string | undefined): Promise<string | undefined> {
  const newestFirst = store.selectFrom('runs').select('id').orderBy(LATEST_FIRST);
  if (name === undefined) return (await newestFirst.limit(1).executeTakeFirst())?.id;
  if (await newestFirst.where('id', '=', name).executeTakeFirst()) return name;
  const latest = (await newestFirst.limit(5).execute()).map(({ id }) => id);
  throw new NotFoundError(
    `There is no run "${name}".${latest.length > 0 ? ` The latest are ${latest.join(', ')}.` : ''}`,
  );
}

export async function readPolicy(store: Store, run: string): Promise<Policy> {
  const { policy } = await store.selectFrom('runs').select('policy').where('id', '=', run).executeTakeFirstOrThrow();
  return JSON.parse(policy) as Policy;
}

/** Lets a run go on by this policy. Its pace, and its errors in a row, are counted afresh. */
export async function restartRun(store: Store, run: string, policy: Policy): Promise<void> {
  await store
    .updateTable('runs')
    .set((query) => ({
      policy: JSON.stringify(policy),
      started_at: null,
      done_before: query
        .selectFrom('attempts')
        .select(({ fn, lit }) => fn.coalesce(fn.sum<number>('done'), lit(0)).as('done'))
        .where('run', '=', run),
    }))
    .where('id', '=', run)
    .execute();
}

export async function noteWorkBegan(store: Store, run: string): Promise<void> {
  await store
    .updateTable('runs')
    .set({ started_at: now() })
    .where('id', '=', run)
    .where('started_at', 'is', null)
    .execute();
}

async function createUnnamed(store: Store): Promise<string> {
  const base = `${ADJECTIVES[randomInt(ADJECTIVES.length)]}-${ANIMALS[randomInt(ANIMALS.length)]}`;
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base}-${number}`;
    if (await createRun(store, name)) return name;
  }
}

async function createRun(store: Store, id: string): Promise<boolean> {
  const created = await store
    .insertInto('runs')
    .values({ id, created_at: now(), last_run_at: now(), policy: JSON.stringify(DEFAULT_POLICY), done_before: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  return created !== undefined;
}
