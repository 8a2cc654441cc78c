import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely, type Migration, Migrator, type SqliteDatabase, SqliteDialect, sql } from 'kysely';
import Database from 'libsql';
import { EvaluatorError, hasCode, InputError, messageOf } from '../system/errors.js';
import { homeFolder } from '../system/paths.js';
import * as eventLog from './migrations/0001-event-log.js';
import type { Store } from './schema.js';

/** A released migration never changes. A change of schema, or of a stored event, is a new one. */
const MIGRATIONS: Record<string, Migration> = { '0001-event-log': eventLog };

const BUSY_TIMEOUT_MS = 60_000;

export function storePath(): string {
  if (process.env.TRANSLATE_EVAL_DB) {
    throw new InputError('TRANSLATE_EVAL_DB is set, but this version keeps results only in SQLite. Unset it.');
  }
  const path = join(homeFolder(), 'results.sqlite');
  try {
    statSync(path);
  } catch (error) {
    // Only an absent store means that there are no results yet.
    if (hasCode(error, 'ENOENT')) return path;
    const cause = hasCode(error, 'ENOTDIR') ? 'it is not a folder' : messageOf(error);
    throw new InputError(`Cannot keep results in ${homeFolder()}: ${cause}. Set TRANSLATE_EVAL_HOME to a folder.`);
  }
  return path;
}

export function storeExists(): boolean {
  return existsSync(storePath());
}

/** Opens the store, creating or upgrading it if need be. Any number of processes may have it open. */
export async function openStore(path: string = storePath()): Promise<Store & AsyncDisposable> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const database = new Database(path);
    database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma synchronous = full; pragma foreign_keys = on`);
    await useWriteAheadLog(database);
    const store: Store = new Kysely({
      dialect: new SqliteDialect({ database: database as unknown as SqliteDatabase }),
    });
    await migrate(store);
    return Object.assign(store, { [Symbol.asyncDispose]: () => store.destroy() });
  } catch (error) {
    throw new EvaluatorError(
      `Cannot open the results in ${path}: ${messageOf(error)}. TRANSLATE_EVAL_HOME names another folder.`,
    );
  }
}

/** It lets `status` read while a run writes. SQLite does not wait for this lock by itself. */
async function useWriteAheadLog(database: Database.Database): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(20)) {
    try {
      return void database.exec('pragma journal_mode = wal');
    } catch (error) {
      if (!/locked/.test(messageOf(error)) || Date.now() > deadline) throw error;
    }
  }
}

async function migrate(store: Store): Promise<void> {
  const applied = await sql<{ name: string }>`select name from kysely_migration`.execute(store).then(
    ({ rows }) => rows.map(({ name }) => name),
    (): string[] => [],
  );
  if (applied.some((name) => !(name in MIGRATIONS))) throw new Error('a newer version of translate-eval wrote them');
  if (applied.length === Object.keys(MIGRATIONS).length) return;

  // On SQLite, Kysely neither locks out other processes nor rolls back a migration that fails half way.
  await sql`begin immediate`.execute(store);
  const { error } = await new Migrator({
    db: store,
    provider: { getMigrations: async () => MIGRATIONS },
  }).migrateToLatest();
  await (error ? sql`rollback` : sql`commit`).execute(store);
  if (error) throw error;
}
