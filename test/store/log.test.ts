import { describe, expect, test } from 'vitest';
import { appendEvents, readEvents } from '../../store/log.js';
import { verdictSeed } from '../../store/seed.js';
import { PLANNED, summarize } from '../../store/summary.js';
import { DATABASES } from '../support/batch.js';
import { newAttempt, START, turn } from '../support/store.js';

const eventsAfterTheFirst = async (store, { attempt }) => (await readEvents(store, attempt)).slice(1);

describe.each(DATABASES)('on %s', (database) => {
  test('events come back whole, and the summary is their fold', async () => {
    const { store, claim, status } = await newAttempt(database);
    const files = { 'src/lib.rs': 'a\0b é😀', 'src/empty.rs': '' };
    const snapshot = { type: 'snapshot', files };
    const events = [START, turn({ input: 5e9, output: 2 }, { text: 'x\0y\ud800' }), snapshot, snapshot];
    for (const event of events) await appendEvents(store, claim, [event]);
    expect(await eventsAfterTheFirst(store, claim)).toEqual(events);
    const { scheduling: _, scoring: __, ...folded } = events.reduce(summarize, PLANNED);
    expect(await status()).toMatchObject({ ...folded, turns: 1, tokens: 5_000_000_002 });
    expect(await store.selectFrom('blobs').select('hash').execute()).toHaveLength(2);
  });

  test('events that are appended together are kept together or not at all', async () => {
    const { store, claim, status } = await newAttempt(database);
    await expect(appendEvents(store, claim, [START, turn({ input: 1n })])).rejects.toThrow('BigInt');
    expect(await eventsAfterTheFirst(store, claim)).toEqual([]);
    expect((await status()).state).toBe('planned');
  });

  test('the verdict seed belongs to one store and one version of a corpus', async () => {
    const [a, b] = [(await newAttempt(database)).store, (await newAttempt(database)).store];
    const seeds = [await verdictSeed(a, 'v1'), await verdictSeed(a, 'v2'), await verdictSeed(b, 'v1')];
    expect(new Set(seeds).size).toBe(3);
    expect(await verdictSeed(a, 'v1')).toBe(seeds[0]);
  });
});

test('one turn of unknown cost makes the total unknown, and its guess still counts against the cap', () => {
  const known = turn({ input: 1, output: 1 }, { cost: 1 });
  expect([known, turn(null, { guessedCost: 0.5 }), known].reduce(summarize, PLANNED)).toMatchObject({
    turns: 3,
    tokens: null,
    cost: null,
    scheduling: { charged: 2.5 },
  });
});
