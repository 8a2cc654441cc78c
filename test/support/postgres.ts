import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import pg from 'pg';
import { findPostgres } from '../../system/postgres.js';
import { startTethered } from '../../system/tether.js';

const NOBODY = 65_534;

/** A real server of its own on loopback. It refuses to run as root. */
export async function startPostgres() {
  const found = findPostgres();
  if (!found.ok) throw new Error(found.problem);
  const folder = mkdtempSync(join(tmpdir(), 'translate-eval-postgres-'));
  const as = { cwd: folder, ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (as.uid) chownSync(folder, NOBODY, NOBODY);
  const initdb = join(dirname(realpathSync(found.path)), 'initdb');
  await execa(initdb, ['-D', folder, '-U', 'eval', '--auth=trust', '--no-sync', '--no-locale', '-E', 'UTF8'], as);

  const port = await freePort();
  const url = `postgres://eval@127.0.0.1:${port}/postgres`;
  let server = null;
  const start = async () => {
    // The machine stays up, so even a crash of the server needs no fsync.
    const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off'];
    server = startTethered({
      file: found.path,
      args: ['-D', folder, ...settings.flatMap((each) => ['-c', each])],
      ...as,
    });
    const failed = server.ended.then(({ stderr }) => Promise.reject(new Error(`PostgreSQL ended: ${stderr}`)));
    while (!(await Promise.race([failed, query(url, 'select 1').catch(() => false)]))) await sleep(50);
  };
  /** SIGINT is its orderly way, and SIGQUIT as good as a crash. */
  const stop = async (signal = 'SIGQUIT') => {
    process.kill(Number.parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8'), 10), signal);
    await server.ended;
  };
  await start();
  return { url, start, stop, remove: () => stop().finally(() => rmSync(folder, { recursive: true })) };
}

/** The URL of an empty database, by default on the server that all tests share. */
export async function newDatabase(server = process.env.TEST_POSTGRES) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(server, `create database ${name}`);
  return server.replace(/postgres$/, name);
}

export async function query(url, text) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
