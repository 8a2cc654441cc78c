import { randomUUID } from 'node:crypto';
import type { Answer } from '../agent/ask/exchange.js';
import { NotFoundError } from '../system/errors.js';
import { now, type Store, type Tables } from './schema.js';
import type { Presence } from './workers.js';

export const KINDS = ['translations', 'questions'] as const;
export const VOTES = ['left', 'right', 'tie', 'both-bad'] as const;

export type Kind = (typeof KINDS)[number];
export type Vote = (typeof VOTES)[number];
export type Sides<Each> = { left: Each; right: Each };

type Common = {
  id: string;
  createdAt: string;
  /** How often it has changed. */
  revision: number;
  corpus: string;
  /** Attempts for translations, and the names of models for questions. */
  sides: Sides<string>;
  /** `by` is the name of the token, if there was one. */
  vote: { choice: Vote; by: string | null; at: string } | null;
};

/** It keeps the texts, since an attempt can be graded again. */
export type TranslationBattle = Common & {
  kind: 'translations';
  function: string;
  c: { file: string; firstLine: number; text: string };
  rust: Sides<string>;
};

export type QuestionBattle = Common & {
  kind: 'questions';
  attempt: string | null;
  /** The hash of the blob with the files, so that follow-ups and citations mean the same ones. */
  subject: string;
  /** Only the last can be without answers. */
  rounds: { question: string; answers: Sides<Answer> | null }[];
  /** The process that waits for them. Null once it has them, or a model has failed. */
  asker: Presence | null;
};

export type Battle = TranslationBattle | QuestionBattle;

export type VoteCount = Sides<string> & { choice: Vote; count: number };

export async function addBattle<Added extends Battle>(
  store: Store,
  content: Omit<Added, 'id' | 'createdAt' | 'revision' | 'vote'>,
): Promise<Added> {
  const battle = { ...content, id: randomUUID(), createdAt: now(), revision: 0, vote: null } as Added;
  await store.insertInto('battles').values(rowOf(battle)).execute();
  return battle;
}

export async function readBattle(store: Store, id: string): Promise<Battle> {
  const query = store.selectFrom('battles').select('data').where('id', '=', id);
  // PostgreSQL refuses NUL, which no id has.
  const row = id.includes('\0') ? undefined : await query.executeTakeFirst();
  if (!row) throw new NotFoundError(`There is no battle ${JSON.stringify(id)}.`);
  return JSON.parse(row.data);
}

/** Undefined, and nothing changes, if someone else has changed it since it was read. */
export async function changeBattle<Changed extends Battle>(
  store: Store,
  battle: Changed,
  changes: Partial<Changed>,
): Promise<Changed | undefined> {
  const changed = { ...battle, ...changes, revision: battle.revision + 1 };
  const row = await store
    .updateTable('battles')
    .set(rowOf(changed))
    .where('id', '=', battle.id)
    .where('revision', '=', battle.revision)
    .returning('id')
    .executeTakeFirst();
  return row && changed;
}

/** Newest first. */
export async function listBattles(
  store: Store,
  kind: Kind,
  page: { offset: number; limit: number },
): Promise<{ total: number; battles: Battle[] }> {
  const ofKind = store.selectFrom('battles').where('kind', '=', kind);
  const { total } = await ofKind.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
  const rows = await ofKind
    .select('data')
    .orderBy('created_at', 'desc')
    .orderBy('id')
    .limit(page.limit)
    .offset(page.offset)
    .execute();
  return { total: Number(total), battles: rows.map(({ data }) => JSON.parse(data)) };
}

export async function countVotes(store: Store, kind: Kind): Promise<VoteCount[]> {
  const rows = await store
    .selectFrom('battles')
    .select(({ fn }) => ['left_side as left', 'right_side as right', 'vote', fn.countAll().as('count')])
    .where('kind', '=', kind)
    .where('vote', 'is not', null)
    .groupBy(['vote', 'left_side', 'right_side'])
    .execute();
  return rows.map(({ left, right, vote, count }) => ({ left, right, choice: vote as Vote, count: Number(count) }));
}

function rowOf(battle: Battle): Tables['battles'] {
  const { id, kind, createdAt, revision, sides, vote } = battle;
  const columns = { left_side: sides.left, right_side: sides.right, vote: vote?.choice ?? null };
  return { id, kind, created_at: createdAt, revision, ...columns, data: JSON.stringify(battle) };
}
