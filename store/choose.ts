import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from 'kysely';
import { InputError } from '../system/errors.js';
import { translatorOf } from '../system/text.js';
import { type AttemptRow, attemptsOf } from './attempts.js';
import { findRun } from './runs.js';
import type { Store, Tables } from './schema.js';

const MOST_LISTED = 8;

/** The run of that name. Without one, the run of the attempt whose whole id is given, or else the latest. */
export async function chooseRun(store: Store, name?: string, attempt?: string): Promise<string | undefined> {
  if (name === undefined) return (await runOfAttempt(store, attempt)) ?? (await findRun(store, undefined));
  return await findRun(store, name).catch(async (error: unknown) => {
    if (!(await runOfAttempt(store, name))) throw error;
    throw new InputError(`"${name}" is an attempt, and no run. Choose it with --attempt ${name}`);
  });
}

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
  throw new InputError(`${run} has no attempt "${wanted}". ${howToChoose(await attemptsOf(store, run))}`);
}

export async function findOneAttempt(store: Store, run: string, wanted?: string): Promise<AttemptRow> {
  const found = await findAttempts(store, run, wanted);
  if (found[0] && found.length === 1) return found[0];
  const ofWhat = wanted === undefined ? '' : ` of ${wanted}`;
  throw new InputError(`${run} has ${found.length} attempts${ofWhat}. ${howToChoose(found)}`);
}

/** The id of the one that changed last, in any run. */
export async function latestAttemptOn(store: Store, corpus: string): Promise<string | undefined> {
  const latestFirst = store.selectFrom('attempts').select('id').orderBy('changed_at', 'desc');
  return (await latestFirst.where('corpus', '=', corpus).limit(1).executeTakeFirst())?.id;
}

async function runOfAttempt(store: Store, id: string | undefined): Promise<string | undefined> {
  if (id === undefined) return undefined;
  return (await store.selectFrom('attempts').select('run').where('id', '=', id).executeTakeFirst())?.run;
}

function howToChoose(attempts: AttemptRow[]): string {
  const listed = attempts
    .slice(0, MOST_LISTED)
    .map((each) => `  ${each.id} (${translatorOf(each)} on ${each.corpus}): ${each.verdict ?? each.state}`);
  const more = attempts.length > MOST_LISTED ? [`  … ${attempts.at(-1)?.id}`] : [];
  return ['Choose one with --attempt:', ...listed, ...more].join('\n');
}
