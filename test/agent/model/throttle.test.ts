import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { modelServer } from '../../support/model-server.js';
import { refusal } from './asking.js';

const conversation = (signal = new AbortController().signal) => ({
  system: '',
  messages: [],
  tools: [],
  onActivity() {},
  signal,
});

test('attempts back off together under a rate limit, and speed up again when it lifts', async () => {
  let [room, busy, busiest] = [2, 0, 0];
  const { url, requests } = await modelServer(async () => {
    if (busy >= room) return refusal(429, 'Too many requests.');
    busiest = Math.max(busiest, ++busy);
    await sleep(50);
    busy--;
    return 'hello';
  });
  const attempts = Array.from({ length: 16 }, () => chatModel({ model: 'scripted', baseUrl: url }));
  const askAll = () => Promise.all(attempts.map((model) => model.ask(conversation())));
  await askAll();

  // Each on its own, 14 of the 16 would be refused at first, then 12, and so on.
  requests.length = 0;
  await askAll();
  expect(requests.length - attempts.length).toBeLessThan(12);

  room = Infinity;
  for (let round = 0; round < 4; round++) await askAll();
  expect(busiest).toBeGreaterThan(4);
});

test.each([
  ['an answer', () => () => {}],
  ['a rate limit', () => ({ ...refusal(429, 'Slow down.'), headers: { 'retry-after': '3000' } })],
])('an attempt that is aborted stops waiting for %s', async (_, script) => {
  const ending = new AbortController();
  const { url } = await modelServer(() => {
    setTimeout(() => ending.abort(), 50);
    return script();
  });
  const asking = chatModel({ model: 'scripted', baseUrl: url }).ask(conversation(ending.signal));
  await expect(asking).rejects.toMatchObject({ name: 'AbortError' });
});
