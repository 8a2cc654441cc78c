import { randomInt } from 'node:crypto';
import { modelOf } from '../agent/settings.js';
import { InputError } from '../system/errors.js';
import type { Claim } from './claims.js';
import type { Assignment } from './events.js';
import { appendEvents } from './log.js';
import { now, type Store } from './schema.js';
import { PLANNED } from './summary.js';

const ADJECTIVES =
  'amber bold brisk calm deft eager fleet gentle hardy keen lucid merry nimble quiet rapid sly tidy vivid'.split(' ');
const ANIMALS =
  'badger crane dingo egret ferret gecko heron ibis jackal koala lemur marten newt otter puffin raven stoat wren'.split(
    ' ',
  );

/** Creates a run with a name that is easy to type, and gives this worker a claim on each of its attempts. */
export function createRun<Planned extends { assignment: Assignment }>(
  store: Store,
  worker: string,
  planned: Planned[],
): Promise<{ run: string; attempts: (Planned & { claim: Claim })[] }> {
  return store.transaction().execute(async (transaction) => {
    const run = await claimName(transaction);
    const attempts = planned.map((each, index) => ({ ...each, claim: { attempt: `${run}.${index + 1}`, worker } }));
    for (const [position, { assignment, claim }] of attempts.entries()) {
      const { corpus, settings } = assignment;
      const subject = { corpus: corpus.name, agent: settings.agent, model: modelOf(settings) };
      const row = { id: claim.attempt, run, position, worker, event_count: 0, summary: JSON.stringify(PLANNED) };
      await transaction
        .insertInto('attempts')
        .values({ ...row, ...subject })
        .execute();
      await appendEvents(transaction, claim, [{ type: 'assignment', ...assignment }]);
    }
    return { run, attempts };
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
