import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { newPool } from '../store/postgres.js';
import { findPostgres } from '../system/postgres.js';
import { type Ended, startTethered } from '../system/tether.js';
import { unprivilegedIn } from './nobody.js';

export type Postgres = AsyncDisposable & {
  url: string;
  start: () => Promise<void>;
  /** SIGINT is its orderly way, and SIGQUIT as good as a crash. */
  stop: (signal?: 'SIGINT' | 'SIGQUIT') => Promise<void>;
};

/** A real server on loopback, for tests and benchmarks. */
export async function startPostgres(): Promise<Postgres> {
  const found = findPostgres();
  if (!found.ok) throw new Error(found.problem);
  const folder = mkdtempSync(join(tmpdir(), 'translate-eval-postgres-'));
  // It refuses to run as root.
  const as = unprivilegedIn(folder);
  const initdb = join(dirname(realpathSync(found.path)), 'initdb');
  await execa(initdb, ['-D', folder, '-U', 'eval', '--auth=trust', '--no-sync', '--no-locale', '-E', 'UTF8'], as);

  const port = await freePort();
  const url = `postgres://eval@127.0.0.1:${port}/postgres`;
  // The machine stays up, so even a crash of the server needs no fsync.
  const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off'];
  let ended: Promise<Ended>;
  const start = async (): Promise<void> => {
    ({ ended } = startTethered({
      file: found.path,
      args: ['-D', folder, ...settings.map((each) => `--${each}`)],
      ...as,
    }));
    const failed = ended.then(({ stderr }) => Promise.reject(new Error(`PostgreSQL ended: ${stderr}`)));
    while (!(await Promise.race([failed, query(url, 'select 1').catch(() => false)]))) await sleep(50);
  };
  const stop: Postgres['stop'] = async (signal = 'SIGQUIT') => {
    process.kill(Number.parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8'), 10), signal);
    await ended;
  };
  await start();
  return { url, start, stop, [Symbol.asyncDispose]: () => stop().finally(() => rmSync(folder, { recursive: true })) };
}

/** The URL of a new database on that server. */
export async function newDatabase(server: string): Promise<string> {
  const name = `eval_${randomUUID().replaceAll('-', '')}`;
  await query(server, `create database ${name}`);
  return server.replace(/postgres$/, name);
}

export async function query(url: string, text: string): Promise<Record<string, unknown>[]> {
  const pool = newPool(url, { max: 1 });
  return (await pool.query(text).finally(() => pool.end())).rows;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
