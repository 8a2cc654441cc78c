import { InputError, messageOf } from '../system/errors.js';
import { Kysely, PostgresDialect } from './kysely.js';
import { migrate } from './migrate.js';
import { StoreUnopened } from './patience.js';
import { Pool } from './pg.js';
import type { Store } from './schema.js';

/** Any number that no other program locks by. */
const MIGRATION_LOCK = 0x7e_e7a1;

/** A wrong user or password, and a database that does not exist. */
const USERS_TO_MEND = /^(28|3D000|42501)/;

export async function openPostgres(url: string): Promise<Store> {
  const pool = newPool(url, { max: 4 });
  const store: Store = new Kysely({ dialect: new PostgresDialect({ pool }) });
  try {
    (await pool.connect()).release();
    // Kysely makes its own tables before it takes its lock.
    await migrate(store, async (work) => {
      const client = await pool.connect();
      await client.query('select pg_advisory_lock($1)', [MIGRATION_LOCK]);
      await work().finally(() => client.release(true));
    });
    return store;
  } catch (error) {
    await pool.end();
    const code = String((error as { code?: unknown }).code);
    const message = `Cannot open the results in TRANSLATE_EVAL_DB: ${messageOf(error) || code}.`;
    throw USERS_TO_MEND.test(code) || code === 'ERR_INVALID_URL'
      ? new InputError(message)
      : new StoreUnopened(message, { cause: error });
  }
}

/** Connections that notice a dead server, and that a frozen process cannot hold locks with. */
export function newPool(url: string, { max, schema }: { max: number; schema?: string }): Pool {
  const pool = new Pool({
    connectionString: url,
    max,
    application_name: 'translate-eval',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 20_000,
    idle_in_transaction_session_timeout: 10_000,
    // Not through `options`, which a URL may set too.
    onConnect: async (client) => void (schema && (await client.query(`set search_path = ${schema}`))),
  });
  // A connection that breaks fails its query, if it has one. Unheard, the event would also end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return pool;
}
