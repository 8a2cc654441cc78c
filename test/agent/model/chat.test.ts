import { afterEach, expect, test, vi } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { completion, modelServer } from '../../support/model-server.js';

afterEach(() => vi.unstubAllEnvs());

async function ask(replies, model = 'scripted') {
  const { url, requests } = await modelServer((_, index) => replies[index]);
  const conversation = { system: 'system', messages: [{ role: 'user', text: 'go' }], tools: [], onActivity() {} };
  return {
    requests,
    turn: await chatModel({ model, baseUrl: url })
      .ask(conversation)
      .catch((error) => error),
  };
}

test('passing faults are retried', async () => {
  const dropped = (response) => response.destroy();
  const { turn } = await ask([{ status: 429, body: {} }, dropped, { body: { error: 'overloaded' } }, 'hello']);
  expect(turn).toMatchObject({ text: 'hello', calls: [], tokens: { input: 100, output: 10 } });
});

test("a wrong key fails at once, in the provider's words but without the key", async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-very-secret');
  const { turn, requests } = await ask([{ status: 401, body: { error: { message: 'Incorrect key sk-very-secret' } } }]);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer sk-very-secret']);
  expect(turn).toMatchObject({
    name: 'EvaluatorError',
    message: expect.stringMatching(/401 Incorrect key \[the key\]$/),
  });
});

test('without a key none is sent, and every model name uses chat completions', async () => {
  const { requests } = await ask(['hello'], 'some-codex');
  expect(requests[0].url).toBe('/v1/chat/completions');
  expect(requests[0].headers).not.toHaveProperty('authorization');
});

test('a reply without usage, role or call ids is still a turn, of unknown cost', async () => {
  const message = { tool_calls: [{ function: { name: 'read_file', arguments: { path: 'a' } } }] };
  const { turn } = await ask([{ body: { ...completion(''), choices: [{ message }], usage: undefined } }]);
  expect(turn).toMatchObject({
    text: '',
    tokens: null,
    calls: [{ id: expect.any(String), name: 'read_file', arguments: '{"path":"a"}' }],
  });
});
