import { setTimeout as reallySleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { completion, modelServer } from '../../support/model-server.js';

// Once for the file, since the HTTP client keeps one timer for all its requests.
beforeAll(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterAll(() => vi.useRealTimers());

/** The server lets the clock run on before it ends its first answer. Any later request is answered at once. */
async function answerAfter(minutes, { headersFirst = false } = {}) {
  const slowly = async (response) => {
    if (headersFirst) response.flushHeaders();
    await reallySleep(100);
    await vi.advanceTimersByTimeAsync(minutes * 60_000);
    response.end(JSON.stringify(completion('first')));
  };
  const { url } = await modelServer((_, index) => (index === 0 ? slowly : 'second'));
  const conversation = {
    system: 'system',
    messages: [],
    tools: [],
    onActivity() {},
    signal: new AbortController().signal,
  };
  return (await chatModel({ model: 'scripted', baseUrl: url }).ask(conversation)).text;
}

test('a model may be silent for 59 minutes, before its headers or after them', async () => {
  expect(await answerAfter(59)).toBe('first');
  expect(await answerAfter(59, { headersFirst: true })).toBe('first');
});

test('a call that takes over an hour is made again', async () => {
  expect(await answerAfter(61)).toBe('second');
});
