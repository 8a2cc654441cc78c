import { randomInt } from 'node:crypto';
import { InputError } from '../system/errors.js';
import { now, type Store } from './schema.js';
import { PLANNED } from './summary.js';

export type PlannedAttempt = { corpus: string; agent: string; model: string | null };

const ADJECTIVES =
  'amber bold brisk calm deft eager fleet gentle hardy keen lucid merry nimble quiet rapid sly tidy vivid'.split(' ');
const ANIMALS =
  'badger crane dingo egret ferret gecko heron ibis jackal koala lemur marten newt otter puffin raven stoat wren'.split(
    ' ',
  );

/** Creates a run with a name that is easy to type, and returns it with the ids of its attempts. */
export function createRun(
  store: Store,
  worker: string,
  planned: PlannedAttempt[],
): Promise<{ run: string; attempts: string[] }> {
  return store.transaction().execute(async (transaction) => {
    const run = await claimName(transaction);
    const summary = JSON.stringify(PLANNED);
    const rows = planned.map((attempt, position) => ({
      ...attempt,
      id: `${run}.${position + 1}`,
      run,
      position,
      worker,
      event_count: 0,
      summary,
    }));
    await transaction.insertInto('attempts').values(rows).execute();
    return { run, attempts: rows.map(({ id }) => id) };
  });
}

/** The run of that name, or else the latest, if there is one. */
export async function findRun(store: Store, name: string | undefined): Promise<string | undefined> {
  const newestFirst = store.selectFrom('runs').select('id').orderBy('created_at', 'desc');
  if (name === undefined) return (await newestFirst.limit(1).executeTakeFirst())?.id;
  if (await newestFirst.where('id', '=', name).executeTakeFirst()) return name;
  const latest = (await newestFirst.limit(5).execute()).map(({ id }) => id);
  throw new InputError(`There is no run "${name}".${latest.length > 0 ? ` The latest are ${latest.join(', ')}.` : ''}`);
}

async function claimName(store: Store): Promise<string> {
  const base = `${ADJECTIVES[randomInt(ADJECTIVES.length)]}-${ANIMALS[randomInt(ANIMALS.length)]}`;
  for (let number = 1; ; number++) {
    const run = { id: number === 1 ? base : `${base}-${number}`, created_at: now() };
    const insert = store
      .insertInto('runs')
      .values(run)
      .onConflict((conflict) => conflict.doNothing());
    if (await insert.returning('id').executeTakeFirst()) return run.id;
  }
}
