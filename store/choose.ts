import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from 'kysely';
import { InputError } from '../system/errors.js';
import type { AttemptRow } from './attempts.js';
import type { Store, Tables } from './schema.js';

const MOST_LISTED = 8;

/** `--attempt` means the same everywhere: an id, a number, or all attempts of a corpus or a model. Without it, all. */
export function isMeantBy(
  where: ExpressionBuilder<Tables, 'attempts'>,
  run: string,
  wanted: string | undefined,
): ExpressionWrapper<Tables, 'attempts', SqlBool> {
  if (wanted === undefined) return where.lit(true);
  return where.or([where('id', 'in', [wanted, `${run}.${wanted}`]), where.or({ corpus: wanted, model: wanted })]);
}

/** Those that are meant, or else all. There is at least one. */
export async function findAttempts(store: Store, run: string, wanted?: string): Promise<AttemptRow[]> {
  const found = await store
    .selectFrom('attempts')
    .selectAll()
    .where('run', '=', run)
    .where((where) => isMeantBy(where, run, wanted))
    .orderBy('position')
    .execute();
  if (found.length > 0) return found;
  throw new InputError(`${run} has no attempt "${wanted}". ${await howToChoose(store, run)}`);
}

export async function findOneAttempt(store: Store, run: string, wanted?: string): Promise<AttemptRow> {
  const [only, ...others] = await findAttempts(store, run, wanted);
  if (only && others.length === 0) return only;
  throw new InputError(await howToChoose(store, run));
}

/** The id of the one that changed last, in any run. */
export async function latestAttemptOn(store: Store, corpus: string): Promise<string | undefined> {
  const latestFirst = store.selectFrom('attempts').select('id').orderBy('changed_at', 'desc');
  return (await latestFirst.where('corpus', '=', corpus).limit(1).executeTakeFirst())?.id;
}

async function howToChoose(store: Store, run: string): Promise<string> {
  const all = await store
    .selectFrom('attempts')
    .select(['id', 'corpus'])
    .where('run', '=', run)
    .orderBy('position')
    .execute();
  const listed = all.slice(0, MOST_LISTED).map(({ id, corpus }) => `${id} (${corpus})`);
  const more = all.length > MOST_LISTED ? `, … ${all.at(-1)?.id}` : '';
  return `Choose one of the attempts of ${run} with --attempt: ${listed.join(', ')}${more}.`;
}
