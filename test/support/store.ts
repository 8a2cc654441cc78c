import { onTestFinished } from 'vitest';
import { newDatabase } from '../../scripts/postgres.js';
import { addAttempts } from '../../store/attempts.js';
import { claimAttempt } from '../../store/claims.js';
import { startHeartbeat } from '../../store/heartbeat.js';
import { openStore } from '../../store/open.js';
import { planRun } from '../../store/runs.js';
import { runStatus } from '../../store/status.js';
import { folderWith } from './files.js';

export const START = { type: 'start', evaluator: '1' };

export const turn = (tokens, more = {}) => ({
  type: 'turn',
  text: '',
  calls: [],
  tokens,
  cost: null,
  seconds: 1,
  asked: 9,
  ...more,
});

export const assignmentOf = (settings = { agent: 'none' }, name = 'c') => ({
  corpus: { name, source: '/c', hash: 'hash', stored: 'stored', released: '2026-01-01' },
  settings,
});

export const isFree = ({ isHeld }) => !isHeld;

/** A store with the run `demo`, and a worker that is alive but does not beat. `database` is its kind or its place. */
export async function storeWithRun(database, assignments = [assignmentOf()]) {
  const places = {
    SQLite: async () => `${folderWith()}/results.sqlite`,
    PostgreSQL: () => newDatabase(process.env.TEST_POSTGRES),
  };
  const where = (await places[database]?.()) ?? database;
  const store = await openStore(where);
  onTestFinished(() => store.destroy());
  const heartbeat = await startHeartbeat(store, 'demo');
  await heartbeat[Symbol.asyncDispose]();
  await store.updateTable('workers').set({ pid: process.pid }).execute();
  const planned = assignments.map((assignment) => ({ assignment, repeat: 1 }));
  const ids = await planRun(store, 'demo', (transaction, run) => addAttempts(transaction, run, planned));
  const take = (id) => claimAttempt(store, id, heartbeat.worker, isFree);
  return { where, store, ids, take, status: (selection) => runStatus(store, 'demo', selection) };
}

export async function newAttempt(database) {
  const { where, store, ids, take, status } = await storeWithRun(database);
  return { where, store, claim: await take(ids[0]), status: async () => (await status()).attempts[0] };
}
