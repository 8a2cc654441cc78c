import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { call, modelServer } from '../../support/model-server.js';
import { ask, failure, refusal } from './asking.js';

const KEY = 'very/secret-0123456789';

beforeEach(() => vi.stubEnv('OPENAI_API_KEY', KEY));
afterEach(() => vi.unstubAllEnvs());

const headersWith = async (endpoint) => (await ask(['hello'], endpoint)).requests[0].headers;

test('a key is hidden in errors and activities, however it is escaped and wherever they are cut', async () => {
  const escaped = (response) => response.writeHead(500).end(`{"error": "No ${KEY.replace('/', '\\/')}"}`);
  const long = (response) => response.writeHead(500).end(`${'x'.repeat(590)}${KEY}`);
  const { turn, activities } = await ask([escaped, long, refusal(401, `Incorrect key ${KEY}`)]);
  expect(turn).toMatchObject(failure(/401 Incorrect key \[the key\]$/));
  expect(activities[1]).toContain('No [the key]');
  expect(activities.join()).not.toContain('very');
});

test('a key is hidden in a reply, unless it is a plain word or number', async () => {
  const echo = async (key) => {
    vi.stubEnv('OPENAI_API_KEY', key);
    return (await ask([[call('search', { pattern: key })]])).turn.calls[0].arguments;
  };
  expect(await echo(KEY)).toBe('{"pattern":"[the key]"}');
  for (const word of ['placeholder', '12345678']) expect(await echo(word)).toBe(`{"pattern":"${word}"}`);
});

test('OPENAI_API_KEY goes to an ad-hoc model, and to a named one only if it is meant for it', async () => {
  vi.stubEnv('OTHER_KEY', 'other\n');
  expect((await headersWith({})).authorization).toBe(`Bearer ${KEY}`);
  expect((await headersWith({ keyVariable: 'OPENAI_API_KEY' })).authorization).toBe(`Bearer ${KEY}`);
  expect((await headersWith({ keyVariable: 'OTHER_KEY' })).authorization).toBe('Bearer other');
  expect(JSON.stringify(await headersWith({ keyVariable: null }))).not.toContain(KEY);

  const { url, requests } = await modelServer(() => 'hello');
  vi.stubEnv('OPENAI_BASE_URL', url);
  await ask([], { keyVariable: null, baseUrl: url });
  expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
});

test('Azure gets its header, its query and its name for the limit on a reply', async () => {
  const { requests } = await ask(['hello'], { query: '?api-version=2024-10-21', replyTokens: 50 });
  expect(requests).toMatchObject([
    { url: '/v1/chat/completions?api-version=2024-10-21', headers: { 'api-key': KEY }, max_completion_tokens: 50 },
  ]);
  expect(requests[0]).not.toHaveProperty('max_tokens');
  expect(requests[0].headers).not.toHaveProperty('authorization');
});

test.each([undefined, 'X-Key'])(
  'a key in the header %s does not follow a redirect to another host',
  async (keyHeader) => {
    const elsewhere = await modelServer(() => 'hello');
    const { requests } = await ask([{ status: 307, headers: { location: elsewhere.url }, body: {} }], { keyHeader });
    expect(JSON.stringify(requests)).toContain(KEY);
    expect(JSON.stringify(elsewhere.requests)).not.toContain(KEY);
  },
);

test.each([
  ['', { keyVariable: 'UNSET_KEY' }, /^Set UNSET_KEY, .* of mine/],
  [' ', { baseUrl: 'https://api.openai.com/v1' }, /^Set OPENAI_API_KEY to use mine at OpenAI/],
  ['secret\nsecret', {}, /^OPENAI_API_KEY holds a line break/],
  [KEY, { headers: { 'x-team': KEY } }, /^The value of OPENAI_API_KEY is also in/],
])('the key %j with %j is refused before any request', (key, endpoint, message) => {
  vi.stubEnv('OPENAI_API_KEY', key);
  expect(() => chatModel({ name: 'mine', model: 'm', baseUrl: 'http://127.0.0.1:9/v1', ...endpoint })).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) }),
  );
});
