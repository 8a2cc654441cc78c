import { describe, expect, onTestFinished, test } from 'vitest';
import { claimAttempt, releaseClaim } from '../../../store/claims.js';
import { createToken } from '../../../store/tokens.js';
import { DATABASES } from '../../support/batch.js';
import { sharedServer, storeBusyRun } from '../../support/busy-run.js';
import { attempt, ERROR, graded, storeRun } from '../../support/results.js';
import { HOSTILE } from '../../support/sample.js';
import { isFree } from '../../support/store.js';

describe.each(DATABASES)('on %s', (database) => {
  const server = sharedServer(database, async (store) => {
    const repeats = Array(22).fill(attempt('ada', 'pack', graded('solved')));
    await storeRun(store, 'agent', [attempt({ agent: 'command', command: 'true' }, 'pack')]);
    await storeRun(store, 'alike', [...repeats, attempt('ada', 'pack', ERROR)]);
    return await storeBusyRun(store);
  });
  const get = async (path, options) => (await server.api(path, options)).body;
  const numbersOf = async (query) =>
    (await get(`/api/attempts?run=busy&${query}`)).attempts.map(({ id }) => id.replace('busy.', '')).join('');

  test('runs are listed in pages, the latest first, with totals that leave our errors out of the mean', async () => {
    const totals = {
      run: 'busy',
      counts: { planned: 1, running: 2, interrupted: 1, graded: 3, errored: 1, cancelled: 0 },
      verdicts: { solved: 2, unsolved: 1 },
      ...{ stalled: 2, passing: 2.5 / 3, tokens: 4700, cost: 2.25, unpriced: 1 },
    };
    expect(await get('/api/runs?limit=1')).toMatchObject({ total: 3, runs: [totals] });
    expect(await get('/api/runs?offset=1')).toMatchObject({ total: 3, runs: [{ run: 'alike' }, { run: 'agent' }] });
    expect(await get('/api/runs/busy')).toMatchObject({
      ...totals,
      corpora: ['pack', 'parse', 'pack-rename-1'],
      translators: [{ model: 'ada' }, { model: 'bob' }, { model: HOSTILE }],
      workers: [{ attempts: 2 }],
      advice: [{ command: 'translate-eval resume busy' }],
    });
  });

  test('the grid has a cell for each corpus and model, with its progress, stalls and errors', async () => {
    const { rows } = await get('/api/runs/busy/grid');
    const figuresOf = (cell) => [
      cell.model,
      cell.attempts,
      cell.solved,
      cell.stalled,
      cell.errors,
      cell.progress?.passing,
    ];
    expect(rows.flatMap(({ corpus, cells }) => cells.map((cell) => [corpus, ...figuresOf(cell)]))).toEqual([
      ['pack', 'ada', 2, 1, 0, 0, 0.75],
      ['pack', 'bob', 2, 0, 0, 1, 0.25],
      ['parse', 'ada', 1, 0, 1, 0, undefined],
      ['parse', 'bob', 1, 0, 1, 0, undefined],
      ['parse', HOSTILE, 1, 0, 0, 0, undefined],
      ['pack-rename-1', 'ada', 1, 1, 0, 0, 1],
    ]);
    const variant = { of: 'pack', operators: ['rename'], seed: 1 };
    expect(await get('/api/runs/busy/grid?offset=2')).toMatchObject({ total: 3, rows: [{ variant }] });
    expect(await get('/api/runs/busy/grid?offset=3')).toEqual({ total: 3, rows: [] });
  });

  test('a cell with too many repeats to mark still marks the one that needs attention', async () => {
    const [{ attempts, marks }] = (await get('/api/runs/alike/grid')).rows[0].cells;
    expect([attempts, marks.length, marks.at(-1)]).toMatchObject([23, 20, { id: 'alike.23', state: 'errored' }]);
  });

  test.each([
    ['', '12345678'],
    ['offset=2&limit=3', '345'],
    ['offset=8', ''],
    ['corpus=parse&model=ada', '5'],
    [`model=${encodeURIComponent(HOSTILE)}`, '7'],
    ['state=interrupted', '6'],
    ['verdict=solved', '18'],
    ['attention=true', '356'],
    ['order=desc', '87654321'],
    ['sort=cost', '81234567'],
    ['sort=tokens&order=desc', '21843567'],
    ['sort=outcome', '36745182'],
  ])('the attempts for "%s" are %s', async (query, numbers) => {
    expect(await numbersOf(query)).toBe(numbers);
  });

  test("a listed attempt says where it stands, but not an endpoint's credentials", async () => {
    expect(await get('/api/attempts?offset=2&limit=2')).toMatchObject({
      total: 32,
      attempts: [
        { id: 'busy.3', error: `Got no answer from http://127.0.0.1:9/v1: ${HOSTILE}` },
        { id: 'busy.4', step: { number: 1, of: 2, title: 'crc.c' }, provisional: true, tokens: 200, cost: null },
      ],
    });
  });

  test("while an agent's command runs, what an error or an activity quotes needs a token", async () => {
    const { store, filled } = server;
    const token = await createToken(store, 'ada', 'viewer');
    const claim = await claimAttempt(store, 'agent.1', filled.worker, isFree);
    onTestFinished(() => releaseClaim(store, claim));
    const path = '/api/attempts?run=busy&offset=2&limit=2';
    expect((await get(path)).attempts).toMatchObject([
      { error: expect.stringMatching(/^While .* token\.$/) },
      { activity: 'waiting 2 s to retry the model' },
    ]);
    expect((await get(path, { token })).attempts).toMatchObject([
      { error: expect.stringContaining(HOSTILE) },
      { activity: expect.stringContaining('fn crc') },
    ]);
  });

  test.each([
    ['/api/runs/lazy', 404, 'The latest are busy'],
    ['/api/runs/lazy/grid', 404, 'no run "lazy"'],
    ['/api/attempts?run=lazy', 404, 'no run "lazy"'],
    ['/api/runs/a%00', 400, 'NUL'],
    ['/api/attempts?limit=501', 400, 'limit'],
    ['/api/attempts?offset=1e30', 400, 'offset'],
    ['/api/attempts?sort=id', 400, 'sort'],
  ])('%s is refused', async (path, status, words) => {
    expect(await server.api(path)).toMatchObject({ status, body: { error: expect.stringContaining(words) } });
  });
});
