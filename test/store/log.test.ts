import { writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { claimAttempt } from '../../store/claims.js';
import { startHeartbeat } from '../../store/heartbeat.js';
import { appendEvents, readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { createRun } from '../../store/runs.js';
import { verdictSeed } from '../../store/seed.js';
import { runStatus } from '../../store/status.js';
import { PLANNED, summarize } from '../../store/summary.js';
import { newCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';

async function newAttempt() {
  const path = `${folderWith()}/results.sqlite`;
  const store = await openStore(path);
  onTestFinished(() => store.destroy());
  const heartbeat = await startHeartbeat(store);
  await heartbeat[Symbol.asyncDispose]();
  await store.updateTable('workers').set({ pid: process.pid }).execute();
  const { run, attempts } = await createRun(store, heartbeat.worker, [{ assignment: ASSIGNMENT }]);
  return { path, store, claim: attempts[0].claim, status: async () => (await runStatus(store, run)).attempts[0] };
}

const ASSIGNMENT = { corpus: { name: 'c', source: '/c', hash: 'hash' }, settings: { agent: 'none' } };
const START = { type: 'start', evaluator: '1' };
const turn = (tokens, text = '') => ({ type: 'turn', text, calls: [], tokens, cost: null, seconds: 1, asked: 9 });
const eventsAfterTheFirst = async (store, { attempt }) => (await readEvents(store, attempt)).slice(1);

test('events come back whole, and the summary is their fold', async () => {
  const { store, claim, status } = await newAttempt();
  const files = { 'src/lib.rs': 'a\0b é😀', 'src/empty.rs': '' };
  const events = [
    START,
    turn({ input: 5, output: 2 }, 'x\0y'),
    { type: 'snapshot', files },
    { type: 'snapshot', files },
  ];
  for (const event of events) await appendEvents(store, claim, [event]);
  expect(await eventsAfterTheFirst(store, claim)).toEqual(events);
  expect(await status()).toMatchObject({ ...events.reduce(summarize, PLANNED), turns: 1, tokens: 7 });
  expect(await store.selectFrom('blobs').select('hash').execute()).toHaveLength(2);
});

test('events that are appended together are kept together or not at all', async () => {
  const { store, claim, status } = await newAttempt();
  await expect(appendEvents(store, claim, [START, turn({ input: 1n })])).rejects.toThrow();
  expect(await eventsAfterTheFirst(store, claim)).toEqual([]);
  expect((await status()).state).toBe('planned');
});

test('one turn of unknown cost makes the total unknown', () => {
  const known = turn({ input: 1, output: 1 });
  expect([known, turn(null), known].reduce(summarize, PLANNED)).toMatchObject({ turns: 3, tokens: null });
});

test('a process on another machine counts as alive until it has been silent for long', async () => {
  const { store, claim, status } = await newAttempt();
  await appendEvents(store, claim, [START]);
  await store
    .updateTable('workers')
    .set({ machine: 'elsewhere', pid: 2 ** 30 })
    .execute();
  expect((await status()).state).toBe('running');
  await store.updateTable('workers').set({ seen_at: '2020-01-01T00:00:00.000Z' }).execute();
  expect((await status()).state).toBe('interrupted');
});

test('the verdict seed belongs to one store and one version of a corpus', async () => {
  const [a, b] = [(await newAttempt()).store, (await newAttempt()).store];
  const seeds = [await verdictSeed(a, 'v1'), await verdictSeed(a, 'v2'), await verdictSeed(b, 'v1')];
  expect(new Set(seeds).size).toBe(3);
  expect(await verdictSeed(a, 'v1')).toBe(seeds[0]);
});

test('a store from a newer version is refused', async () => {
  const { store, path } = await newAttempt();
  await sql`insert into kysely_migration values ('9999-future', '2099')`.execute(store);
  await expect(openStore(path)).rejects.toThrow('a newer version');
});

test('several processes can migrate one store at once', async () => {
  const cli = newCli();
  writeFileSync(`${cli.home}/results.sqlite`, '');
  const results = await Promise.all(Array.from({ length: 5 }, () => cli.json('status')));
  expect(results).toEqual(Array(5).fill({ run: null, attempts: [], stderr: '', exitCode: 0 }));
});

test('of two that claim an attempt one gets it, and its old holder can write no more', async () => {
  const { store, claim } = await newAttempt();
  await using first = await startHeartbeat(store);
  await using second = await startHeartbeat(store);
  const race = () => Promise.all([first, second].map(({ worker }) => claimAttempt(store, claim.attempt, worker)));
  expect(await race()).toEqual([undefined, undefined]);

  await store
    .updateTable('workers')
    .set({ seen_at: '2020-01-01T00:00:00.000Z' })
    .where('id', '=', claim.worker)
    .execute();
  const winners = (await race()).filter(Boolean);
  expect(winners).toHaveLength(1);
  await expect(appendEvents(store, claim, [START])).rejects.toThrow('Another process has taken');
  await appendEvents(store, winners[0], [START]);
  expect(await eventsAfterTheFirst(store, claim)).toEqual([START]);
});
