import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore } from '../../store/open.js';
import { cliOn, DATABASES } from '../support/batch.js';
import { MARKUP, storeLeague } from '../support/league.js';
import { attempt, graded, storeRun } from '../support/results.js';
import { newToken, startServer } from '../support/served.js';

describe.each(DATABASES)('on %s', (database) => {
  let [cli, server] = [null, null];
  beforeAll(async () => {
    cli = await cliOn(database);
    await storeLeague(cli.where);
    server = await startServer(cli);
  });
  afterAll(() => void server.process.kill('SIGKILL'));

  const ranking = async (query = '', options = {}) => (await server.api(`/api/ranking?${query}`, options)).body;
  const solved = ({ leaderboard }) => leaderboard.map(({ entrant, solved }) => [entrant, solved.value]);

  test.each([
    ['', ['--all'], 0.75],
    [
      'run=january&releasedFrom=2022&asOf=2026-01-31',
      ['january', '--released-from', '2022', '--as-of', '2026-01-31'],
      0.5,
    ],
  ])('the ranking of "%s" is what `report` prints', async (query, flags, best) => {
    const answer = await ranking(query);
    expect(answer).toEqual(JSON.parse((await cli('report', ...flags, '--json')).stdout));
    expect(solved(answer)[0]).toEqual(['steady', best]);
  });

  test('two entrants are compared corpus by corpus', async () => {
    const { comparison } = await ranking(new URLSearchParams({ a: 'steady', b: MARKUP }));
    expect(comparison.contrasts[0]).toMatchObject({ measure: 'solved', difference: { value: 0.5, corpora: 4 } });
  });

  test('the points at each time are those of the ranking as of then', async () => {
    const { instants } = (await server.api('/api/ranking/points')).body;
    expect(instants.map(({ at, points }) => [at.slice(0, 10), points.length])).toEqual([
      ['2026-01-15', 1],
      ['2026-02-15', 2],
    ]);
    for (const { at, points } of instants) expect((await ranking(`asOf=${at}`)).points).toEqual(points);
  });

  test.each([
    ['asof=2026-01-01', 400, 'asof'],
    ['asOf=yesterday', 400, 'yesterday'],
    ['releasedFrom=2026-13', 400, '2026-13'],
    ['k=0', 400, 'k'],
    ['a=steady', 400, 'both a and b'],
    ['a=steady&b=nobody', 400, 'nobody'],
    ['run=%00', 400, 'NUL'],
    ['run=march', 404, 'march'],
  ])('"%s" is refused, with the reason', async (query, status, reason) => {
    const answer = await server.api(`/api/ranking?${query}`);
    expect(answer).toMatchObject({ status, body: { error: expect.stringContaining(reason) } });
  });

  test("a submitter gets the figures, and not a model's name at its endpoint", async () => {
    const open = await ranking('', { token: await newToken(cli, 'bot', 'submitter') });
    const whole = await ranking();
    expect(open.leaderboard).toEqual(whole.leaderboard);
    expect([open, whole].map((each) => JSON.stringify(each).includes('name-at-endpoint'))).toEqual([false, true]);
  });

  test('a new verdict is in the next answer', async () => {
    expect(solved(await ranking())).toHaveLength(2);
    await using store = await openStore(cli.where);
    await storeRun(store, 'late', [attempt('newcomer', 'ant', graded('solved'))]);
    expect(solved(await ranking())).toContainEqual(['newcomer', 1]);
    expect((await server.api('/api/ranking/choices')).body).toEqual({
      runs: ['january', 'february', 'late'],
      entrants: ['steady', MARKUP, 'newcomer'],
    });
  });
});
