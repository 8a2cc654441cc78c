import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { afterReading, servedArena } from '../../support/arena.js';
import { until } from '../../support/batch.js';
import { newCli } from '../../support/cli.js';
import { fixture } from '../../support/files.js';

const NAMES = /heron|ibis/i;
const never = () => new Promise(() => {});

const ask = (api, question, topic = { corpus: 'varint' }) =>
  api('/api/arena/questions', { body: { question, ...topic } });
const post = (api, id, what, body) => api(`/api/arena/battles/${id}/${what}`, { body });
const read = async (api, id) => (await api(`/api/arena/battles/${id}`)).body;
const settled = (api, id) =>
  until(async () => {
    const battle = await read(api, id);
    expect(battle.state).not.toBe('answering');
    return battle;
  });

test('answers come together and nameless, go on over several turns, and have their latency after the vote', async () => {
  const slow = new EventTarget();
  const released = once(slow, 'release');
  const { api, requests } = await servedArena(
    afterReading(async ({ model }) => {
      if (model === 'ibis') await released;
      return `I am ${model.toUpperCase()}. ${model === 'ibis' ? 'Slowly, src/zigzag.rs:2' : 'See zigzag.c:99'}.`;
    }),
  );
  const { status, body: asked } = await ask(api, 'How?', { attempt: 'sample.2' });
  const { id } = asked;
  await until(() => expect(requests).toHaveLength(4));
  await sleep(300);
  expect([status, asked.state, await read(api, id)]).toEqual([202, 'answering', asked]);
  expect((await post(api, id, 'vote', { vote: 'left' })).status).toBe(409);
  expect((await post(api, id, 'questions', { question: 'And?' })).status).toBe(409);
  expect(requests[0].tools.map((tool) => tool.function.name).sort()).toEqual(['list_files', 'read_file', 'search']);

  slow.dispatchEvent(new Event('release'));
  const { answers } = (await settled(api, id)).rounds[0];
  const [ibis, heron] = answers.left.text.includes('Slowly') ? ['left', 'right'] : ['right', 'left'];
  const { text, citations, spent } = answers[ibis];
  expect([text, spent]).toEqual(['I am [model]. Slowly, src/zigzag.rs:2.', null]);
  expect(citations).toMatchObject([{ start: text.indexOf('src'), problem: null, quote: ['    // <b>halve</b>'] }]);
  expect(answers[heron]).toMatchObject({ citations: [{ problem: 'no-such-line' }], read: [{ path: 'c/zigzag.c' }] });
  expect((await api(`/api/arena/battles/${id}/file?path=src/zigzag.rs`)).body.text).toContain('halve');
  expect((await api(`/api/arena/battles/${id}/file?path=constructor`)).status).toBe(404);

  await post(api, id, 'questions', { question: 'And?' });
  const seen = [await settled(api, id), (await api('/api/arena/battles?kind=questions')).body];
  expect(JSON.stringify(seen)).not.toMatch(NAMES);
  const heard = JSON.stringify(requests.findLast(({ model }) => model === 'heron').messages);
  expect(heard).toMatch(/How\?.*See zigzag.*And\?/);
  expect(heard).not.toContain('Slowly');

  const { names, rounds } = (await post(api, id, 'vote', { vote: 'both-bad' })).body;
  expect([names, rounds.length]).toEqual([{ [ibis]: 'ibis', [heron]: 'heron' }, 2]);
  expect(rounds[0].answers[ibis].spent).toMatchObject({ turns: 2, tokens: { input: 200, output: 20 } });
  expect(rounds[0].answers[ibis].spent.seconds).toBeGreaterThan(0.29);
  expect((await post(api, id, 'questions', { question: 'More?' })).status).toBe(409);
  const { questions, translations } = (await api('/api/arena/ratings')).body;
  expect(questions.groups).toMatchObject([Array(2).fill({ rating: 1000, ties: 1, low: null, high: null })]);
  expect(translations.votes).toBe(0);
});

test('a model that fails is not named and does not lose, and bad questions reach no model', async () => {
  const failures = { 'Refused?': { status: 401, body: { error: { message: 'No key for ibis' } } }, 'Silent?': '' };
  const { api, requests, process } = await servedArena(
    ({ model, messages }) => (model === 'ibis' ? failures[messages[1].content] : undefined) ?? 'Yes.',
  );
  for (const [question, topic, status] of [
    [' ', undefined, 400],
    ['?'.repeat(2001), undefined, 400],
    ['Why?', {}, 400],
    ['Why?', { corpus: 'varint', attempt: 'sample.1' }, 400],
    ['Why?', { corpus: fixture('varint') }, 404],
    ['Why?', { attempt: 'sample.9' }, 404],
  ]) {
    expect((await ask(api, question, topic)).status).toBe(status);
  }
  expect(requests).toEqual([]);

  for (const question of Object.keys(failures)) {
    const battle = await settled(api, (await ask(api, question)).body.id);
    const refusal = await post(api, battle.id, 'vote', { vote: 'left' });
    expect([battle.state, battle.rounds, refusal.status]).toEqual(['failed', [{ question, answers: null }], 409]);
    expect(JSON.stringify([battle, refusal.body])).not.toMatch(NAMES);
  }
  expect((await api('/api/arena/ratings')).body.questions.votes).toBe(0);

  const { id } = (await ask(api, 'Fine?')).body;
  const statuses = [];
  for (let asked = 1; asked <= 8; asked++) {
    await settled(api, id);
    statuses.push((await post(api, id, 'questions', { question: 'And?' })).status);
  }
  expect(statuses).toEqual([...Array(7).fill(202), 409]);

  process.kill();
  expect((await process).stderr).toMatch(/does not count\. ibis: .*No key for ibis/);
});

test('a fifth question at once is refused, and a restart leaves no battle hanging', async () => {
  let server = await servedArena(({ messages }) => (messages[1].content === 'Quick?' ? 'Yes.' : never()));
  const { start } = server;
  const answered = await settled(server.api, (await ask(server.api, 'Quick?')).body.id);
  for (const signal of ['SIGKILL', 'SIGTERM']) {
    const asked = await Promise.all(Array.from({ length: 5 }, () => ask(server.api, 'Slow?')));
    expect(asked.map(({ status }) => status).sort()).toEqual([202, 202, 202, 202, 429]);
    server.process.kill(signal);
    await server.process;
    server = await start();
    for (const { body } of asked.filter(({ status }) => status === 202)) {
      expect((await read(server.api, body.id)).state).toBe('interrupted');
      expect((await post(server.api, body.id, 'vote', { vote: 'left' })).status).toBe(409);
    }
  }
  await post(server.api, answered.id, 'questions', { question: 'Still there?' });
  expect((await settled(server.api, answered.id)).rounds[1].answers.left.text).toBe('Yes.');
});

test('serve refuses a model that would meet only itself', async () => {
  const { exitCode, stderr } = await newCli()('serve', '--port', '0', '--arena-model', 'a', '--arena-model', 'a');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('two different models')]);
});
