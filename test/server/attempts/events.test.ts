import { expect, test } from 'vitest';
import { storeLongAttempt } from '../../../scripts/bench/long-log.js';
import { appendEvents, readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { cliOn, DATABASES } from '../../support/batch.js';
import { served } from '../../support/served.js';
import { turn } from '../../support/store.js';

test.each(DATABASES)(
  'on %s, a log is read by pages, and its outline and curve follow as it grows',
  async (database) => {
    const cli = await cliOn(database);
    await using store = await openStore(cli.where);
    const id = await storeLongAttempt(store, 'long', 100);
    const log = await readEvents(store, id);
    const { api } = await served(cli);
    const get = async (path) => (await api(`/api/attempts/${id}${path}`)).body;
    const pagesOf = async (query, after = -1) => {
      const { events, next } = await get(`/events?${query}&after=${after}`);
      return [events, ...(next === null ? [] : await pagesOf(query, next))];
    };
    const placesOf = (...types) => log.flatMap(({ type }, sequence) => (types.includes(type) ? sequence : []));

    const all = (await pagesOf('limit=90')).flat();
    expect(all.map(({ sequence, type }) => [sequence, type])).toEqual(log.map(({ type }, index) => [index, type]));
    const chosen = (await pagesOf('type=step&type=grade&limit=7')).flat();
    expect(chosen.map(({ sequence }) => sequence)).toEqual(placesOf('step', 'grade'));
    expect(await get('/outline')).toMatchObject({
      events: log.length,
      turns: placesOf('turn'),
      steps: placesOf('step'),
    });
    const { points } = await get('/curve');
    expect(points.map(({ turns }) => turns)).toEqual([10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100]);

    const huge = turn({ input: 1, output: 1 }, { text: 'x'.repeat(1_100_000) });
    await appendEvents(store, { attempt: id, number: 0 }, [huge, huge, log.at(-1)]);
    expect((await pagesOf('limit=90', log.length - 1)).map(({ length }) => length)).toEqual([1, 1, 1]);
    expect((await get('/curve')).points).toMatchObject([...points, { turns: 102, tokens: 100 * 9900 + 4 }]);
    expect(await get('')).toMatchObject({ turns: 102, events: log.length + 3, gradeSequence: log.length + 2 });
    expect((await api('/api/attempts/long%00.1')).status).toBe(404);
  },
);
