import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { embedderFor } from '../../../agent/embeddings/embedder.js';
import { InputError } from '../../../system/errors.js';
import { sha256 } from '../../../system/hash.js';
import { folderWith } from '../../support/files.js';
import { modelServer } from '../../support/model-server.js';

afterEach(() => vi.unstubAllEnvs());

const countOf = (letter, text) => text.split(letter).length - 1;
const backwards = (input) =>
  input.map((text, index) => ({ index, embedding: [countOf('a', text), countOf('b', text)] })).reverse();

/** Each test has a model name of its own, since a port may come again and the cache is shared. */
async function embed(options, texts) {
  const embedder = await embedderFor({ embeddingModel: sha256(expect.getState().currentTestName), ...options });
  const embedded = await embedder.embed(
    texts.map((text) => ({ text })),
    () => {},
  );
  return embedded.map(({ embedding }) => embedding);
}

test('an endpoint gets every text whole, in batches, with the key, again after an outage, and only once', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'a-key-for-this-test');
  const server = await modelServer(({ input }, index) =>
    index === 1 ? { status: 503, body: { error: 'busy' } } : { body: { data: backwards(input) } },
  );
  const counts = [...Array.from({ length: 40 }, (_, index) => [40 - index, 1]), [3000, 1000]];
  const texts = counts.map(([a, b]) => 'a'.repeat(a) + 'b'.repeat(b));
  const expected = counts.map((pair) => pair.map((each) => expect.closeTo(each / Math.hypot(...pair), 9)));

  expect(await embed({ baseUrl: server.url }, texts)).toEqual(expected);
  expect(await embed({ baseUrl: server.url }, texts.toReversed())).toEqual(expected.toReversed());
  expect(server.requests.map(({ input }) => input.length)).toEqual([32, 16, 16]);
  expect(Math.max(...server.requests.flatMap(({ input }) => input.map(({ length }) => length)))).toBe(500);
  expect(server.requests[0]).toMatchObject({
    url: '/v1/embeddings',
    headers: { authorization: 'Bearer a-key-for-this-test' },
  });
});

test('a named model has its own settings, and not the key of another host', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'a-key-for-this-test');
  const server = await modelServer(({ input }) => ({ body: { data: backwards(input) } }));
  const yaml = `mine: { model: e5, base_url: ${server.url}, context_tokens: 8192, body: { dimensions: 2 } }`;
  const modelsFile = join(folderWith({ 'models.yaml': yaml }), 'models.yaml');
  await embed({ embeddingModel: 'mine', modelsFile }, ['a'.repeat(4000)]);
  expect(server.requests).toMatchObject([{ model: 'e5', dimensions: 2, input: ['a'.repeat(4000)] }]);
  expect(server.requests[0].headers.authorization).toBeUndefined();
});

const item = (index, embedding = [1, 2]) => ({ index, embedding });

test.each([
  [{ body: { data: [item(0)] } }, 'it gave 1 embeddings for 2 texts'],
  [{ body: { data: [item(1), item(1)] } }, 'not numbered from 0 to 1'],
  [{ body: { data: [item(0), item(1, [1])] } }, 'differ in length'],
  [{ status: 401, body: { error: { message: 'Bad key a-key-for-this-test' } } }, '401 Bad key [the key]'],
  [{ status: 400, body: { error: { message: 'maximum context length is 128' } } }, 'Give its context_tokens'],
])('a wrong answer is an error that says so: %j', async (reply, words) => {
  vi.stubEnv('OPENAI_API_KEY', 'a-key-for-this-test');
  const server = await modelServer(() => reply);
  await expect(embed({ baseUrl: server.url }, ['a', 'b'])).rejects.toThrow(words);
  expect(server.requests).toHaveLength(1);
});

test('nothing goes to an endpoint that was not asked for', async () => {
  const server = await modelServer(() => ({ status: 404, body: {} }));
  vi.stubEnv('OPENAI_BASE_URL', server.url);
  await expect(embed({ embeddingModel: 'text-embedding-3-small' }, ['a'])).rejects.toThrow('give --base-url');
  await expect(embed({ embeddingModel: undefined, baseUrl: server.url }, ['a'])).rejects.toThrow(InputError);
  await expect(embed({ embeddingModel: folderWith() }, ['a'])).rejects.toThrow('has no config.json');
  expect(server.requests).toEqual([]);
});
