import { expect, test } from 'vitest';
import { appendEvents } from '../../store/log.js';
import { eachLogged } from '../../store/logged.js';
import { DATABASES } from '../support/batch.js';
import { assignmentOf, START, storeWithRun, turn } from '../support/store.js';

test.each(DATABASES)('on %s, attempts come in order, each with the log that its summary is of', async (database) => {
  const assignments = Array.from({ length: 200 }, (_, index) => assignmentOf(undefined, index % 2 ? 'odd' : 'even'));
  const { store, ids, take } = await storeWithRun(database, assignments);
  const claim = await take(ids[1]);
  await appendEvents(store, claim, [START, turn(null, { text: '\0' })]);

  const all = [];
  for await (const logged of eachLogged(store, ['demo'])) {
    if (all.push(logged) === 1) await appendEvents(store, claim, [turn(null)]);
  }
  expect(all.map(({ id }) => id)).toEqual(ids);
  expect(all[1]).toMatchObject({
    state: 'running',
    summary: { turns: 1 },
    events: [{ type: 'assignment' }, START, { sequence: 2, text: '\0' }],
  });

  const odd = [];
  for await (const { id } of eachLogged(store, ['demo'], 'odd')) odd.push(id);
  expect(odd).toEqual(ids.filter((_, index) => index % 2));
});
