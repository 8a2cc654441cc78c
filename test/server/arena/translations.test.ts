import { afterAll, beforeAll, expect, test } from 'vitest';
import { sampleCli } from '../../support/sample.js';
import { startServer } from '../../support/served.js';

let server = null;
beforeAll(async () => {
  server = await startServer(await sampleCli());
});
afterAll(() => void server?.process.kill('SIGKILL'));

const draw = (body = {}) => server.api('/api/arena/translations', { body });
const vote = (id, vote) => server.api(`/api/arena/battles/${id}/vote`, { body: { vote } });
const standings = async () => (await server.api('/api/arena/ratings')).body.translations;
const sideOfSly = ({ rust }) => (rust.left.includes('halve') ? 'left' : 'right');

test('a battle has the function that two solvers wrote differently, on either side, and names neither', async () => {
  expect((await server.api('/api/arena')).body).toMatchObject({ contested: ['varint'], models: 0 });
  const battles = new Map();
  while (battles.size < 2) {
    const { body } = await draw({ corpus: 'varint' });
    battles.set(sideOfSly(body), body);
  }
  const [one, other] = battles.values();
  expect(one).toMatchObject({ state: 'open', function: 'zigzag_decode', c: { file: 'zigzag.c', firstLine: 3 } });
  const swapped = { left: one.rust.right, right: one.rust.left };
  expect(other).toEqual({ ...one, id: other.id, createdAt: other.createdAt, rust: swapped });
  for (const path of [`/api/arena/battles/${one.id}`, '/api/arena/battles?kind=translations']) {
    const { status, body } = await server.api(path);
    expect([status, JSON.stringify(body)]).toEqual([200, expect.not.stringMatching(/careful|sly|sample/)]);
  }
});

test('a vote tells who was who and is final, and three to one gives the published ratings', async () => {
  expect(await standings()).toEqual({ votes: 0, groups: [], unrated: [] });
  for (const [index, winner] of ['sly', 'sly', 'sly', 'careful'].entries()) {
    const { body: battle } = await draw();
    const [sly, careful] = sideOfSly(battle) === 'left' ? ['left', 'right'] : ['right', 'left'];
    expect((await vote(battle.id, { sly, careful }[winner])).body).toMatchObject({
      state: 'voted',
      names: { [sly]: 'sly', [careful]: 'careful' },
      attempts: { [sly]: 'sample.2', [careful]: 'sample.1' },
    });
    expect((await vote(battle.id, 'tie')).status).toBe(409);
    if (index > 0) continue;
    expect(await standings()).toMatchObject({
      groups: [],
      unrated: [{ reason: 'never-won' }, { entrant: 'sly', reason: 'never-lost' }],
    });
  }
  const { votes, groups } = await standings();
  expect([votes, ...groups[0].map(({ entrant, rating }) => `${entrant} ${rating.toFixed(4)}`)]).toEqual([
    4,
    'sly 1095.4243',
    'careful 904.5757',
  ]);
});

test('what cannot be done is refused with its reason, and leaves the battle open', async () => {
  const { id } = (await draw()).body;
  const ask = (path, more) => server.api(path, { body: { question: 'Why?', ...more } });
  for (const [refusal, status, words] of [
    [() => draw({ corpus: 'other' }), 404, 'No two entrants have solved "other"'],
    [() => vote(id, 'best'), 400, 'both-bad'],
    [() => vote('none', 'tie'), 404, 'no battle "none"'],
    [() => ask(`/api/arena/battles/${id}/questions`), 409, 'takes no questions'],
    [() => ask('/api/arena/questions', { corpus: 'varint' }), 409, '--arena-model'],
  ]) {
    expect(await refusal()).toMatchObject({ status, body: { error: expect.stringContaining(words) } });
  }
  expect((await server.api(`/api/arena/battles/${id}`)).body.state).toBe('open');
});
