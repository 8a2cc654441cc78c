import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Driver, SqliteDatabase } from 'kysely';
import Database from 'libsql';
import { EvaluatorError, messageOf } from '../system/errors.js';
import { Kysely, SqliteDialect } from './kysely.js';
import { migrate } from './migrate.js';
import type { Store } from './schema.js';

const BUSY_TIMEOUT_MS = 60_000;

export async function openSqlite(path: string): Promise<Store> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const database = new Database(path);
    database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma synchronous = full; pragma foreign_keys = on`);
    await turnOnWriteAheadLog(database);
    const store: Store = new Kysely({ dialect: new Dialect(database) });
    // On SQLite, Kysely neither locks out other processes nor rolls back a migration that fails half way.
    await migrate(store, async (work) => {
      begin(database);
      try {
        await work();
        database.exec('commit');
      } finally {
        rollBack(database);
      }
    });
    return store;
  } catch (error) {
    throw new EvaluatorError(
      `Cannot open the results in ${path}: ${messageOf(error)}. TRANSLATE_EVAL_HOME names another folder.`,
    );
  }
}

class Dialect extends SqliteDialect {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    super({ database: database as unknown as SqliteDatabase });
    this.#database = database;
  }

  override createDriver(): Driver {
    return Object.assign(super.createDriver(), {
      beginTransaction: async () => begin(this.#database),
      rollbackTransaction: async () => rollBack(this.#database),
    });
  }
}

/** A transaction that takes the lock only at its first write cannot wait for it. */
function begin(database: Database.Database): void {
  database.exec('begin immediate');
}

/** On a full disk SQLite has rolled back already, and doing so again would hide the cause. */
function rollBack(database: Database.Database): void {
  if (database.inTransaction) database.exec('rollback');
}

/** It lets `status` read while a run writes. SQLite does not wait for this lock by itself. */
async function turnOnWriteAheadLog(database: Database.Database): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(20)) {
    try {
      return void database.exec('pragma journal_mode = wal');
    } catch (error) {
      if (!/locked/.test(messageOf(error)) || Date.now() > deadline) throw error;
    }
  }
}
