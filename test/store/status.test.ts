import { describe, expect, test } from 'vitest';
import { releaseClaim } from '../../store/claims.js';
import { appendEvents } from '../../store/log.js';
import { postponeNew } from '../../store/schedule.js';
import { DATABASES } from '../support/batch.js';
import { assignmentOf, START, storeWithRun, turn } from '../support/store.js';

const model = (name) =>
  assignmentOf({ agent: 'loop', endpoint: { name, model: name, baseUrl: name }, limits: { attempt: {}, step: {} } });
const paid = turn({ input: 90, output: 10 }, { cost: 0.25 });
const graded = (verdict, passing) => [
  { type: 'stop', reason: 'finished' },
  { type: 'grade', provisional: false, grade: { verdict, progress: { passing }, probes: [], provenance: {} } },
];

describe.each(DATABASES)('on %s', (database) => {
  test('the overview adds up a run, and the list puts first what needs attention', async () => {
    const { store, ids, take, status } = await storeWithRun(database, [...'aaaabbbb'].map(model));
    const logs = [
      [START, paid, ...graded('solved', 1)],
      [START, paid, ...graded('unsolved', 0.5)],
      [START, paid, ...graded('error', 0)],
      [{ type: 'cancel' }],
      [START, { type: 'error', message: 'down', isRetried: false }],
      [START, turn(null)],
    ];
    for (const [index, events] of logs.entries()) {
      const claim = await take(ids[index]);
      await appendEvents(store, claim, events);
      if (index < 5) await releaseClaim(store, claim);
    }
    await postponeNew(store, 'cost-cap', 'demo');

    expect(await status()).toMatchObject({
      counts: { planned: 2, running: 1, interrupted: 0, graded: 3, errored: 1, cancelled: 1 },
      verdicts: { solved: 1, unsolved: 1, error: 1 },
      passing: 0.75,
      ...{ tokens: 300, cost: 0.75, unpriced: 1, due: 1, postponed: { 'cost-cap': 2 } },
      translators: [
        { model: 'a', cost: 0.75, unpriced: 0 },
        { model: 'b', cost: null, tokens: null, passing: null },
      ],
      workers: [{ attempts: 1 }],
    });
    const listed = async (selection) => (await status(selection)).attempts.map(({ id }) => id);
    expect(await listed({ most: 2 })).toEqual(['demo.5', 'demo.6']);
    expect(await listed({ state: 'planned' })).toEqual(['demo.7', 'demo.8']);
    expect(await listed({ attempt: '3' })).toEqual(['demo.3']);
    expect(await listed({ attempt: 'b', state: 'errored' })).toEqual(['demo.5']);
    await expect(listed({ attempt: '9' })).rejects.toThrow('demo has no attempt "9"');
  });

  test('the time left goes by the pace since work began', async () => {
    const { store, ids, take, status } = await storeWithRun(database, [...'aaaa'].map(model));
    await store
      .updateTable('runs')
      .set({ started_at: new Date(Date.now() - 1e9).toISOString() })
      .execute();
    expect((await status()).secondsLeft).toBeNull();
    await appendEvents(store, await take(ids[0]), graded('solved', 1));
    expect((await status()).secondsLeft / 1e6).toBeCloseTo(3, 2);
    await store.updateTable('workers').set({ pid: 0 }).execute();
    expect((await status()).secondsLeft).toBeNull();
  });
});
