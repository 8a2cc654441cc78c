import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parseBaseUrl } from '../../../agent/model/base-url.js';
import { endpointFor, endpointSchema } from '../../../agent/model/endpoint.js';
import { packageRoot } from '../../../system/paths.js';
import { folderWith } from '../../support/files.js';

afterEach(() => vi.unstubAllEnvs());

const fileWith = (yaml) => join(folderWith({ 'models.yaml': yaml }), 'models.yaml');
const load = (yaml, name = 'mine', baseUrl) => endpointFor(name, { modelsFile: fileWith(yaml), baseUrl });
const refusalOf = (yaml) =>
  load(yaml).then(
    () => 'accepted',
    (error) => `${error.name}: ${error.message}`,
  );

test('every setting is read, and survives being stored', async () => {
  const endpoint = await load(`
4.10: &shared
  base_url: http://127.0.0.1:1/v1/chat/completions/?api-version=1
  body: { top_k: 20, seed: "20", on: true, stop: [a], more: { none: null } }
mine:
  <<: *shared
  model: 1.10
  key_variable: MY_KEY
  key_header: api-key
  headers: { X-Title: 7 }
  temperature: 0
  top_p: .95
  reasoning_effort: high
  reply_tokens: 8_000
  context_tokens: 1e5
  prices: { input: 1.25, output: "10", cached: 0 }
  cutoff: 2024-09
  tools: text
  timeouts: { call: 0.5, outage: 0, rate_limit: 10 }`);
  expect(endpoint).toEqual({
    name: 'mine',
    model: '1.10',
    baseUrl: 'http://127.0.0.1:1/v1?api-version=1',
    body: { top_k: 20, seed: '20', on: true, stop: ['a'], more: { none: null } },
    keyVariable: 'MY_KEY',
    keyHeader: 'api-key',
    headers: { 'X-Title': '7' },
    temperature: 0,
    topP: 0.95,
    reasoningEffort: 'high',
    replyTokens: 8000,
    contextTokens: 100_000,
    prices: { input: 1.25, output: 10, cached: 0 },
    cutoff: '2024-09',
    tools: 'text',
    timeouts: { call: 0.5, outage: 0, rateLimit: 10 },
  });
  expect(endpointSchema.parse(JSON.parse(JSON.stringify(endpoint)))).toEqual(endpoint);
  expect((await load('4.10: { body: { n: 1 } }', '4.10')).body).toEqual({ n: 1 });
});

test.each(['\r', '\r\n'])('lines may end in %j', async (end) => {
  expect((await load(['# ours', 'mine:', '  model: found'].join(end))).model).toBe('found');
});

test('the examples in the manual are valid', async () => {
  const manual = readFileSync(join(packageRoot, 'docs/models.md'), 'utf8');
  const examples = [...manual.matchAll(/```yaml\n(([^:]+):.*?)```/gs)];
  const endpoints = await Promise.all(examples.map(([, yaml, name]) => load(yaml, name)));
  const azure = 'AZURE_OPENAI_API_KEY';
  expect(endpoints.map(({ keyVariable }) => keyVariable)).toEqual([
    null,
    azure,
    'OPENROUTER_API_KEY',
    null,
    null,
    null,
  ]);
});

test('the file is that of the flag, else of the variable, else of the current folder', async () => {
  const modelOf = async (modelsFile) => (await endpointFor('mine', { modelsFile })).model;
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(folderWith());
  expect(await modelOf()).toBe('mine');
  process.chdir(folderWith({ 'models.yaml': 'mine: { model: here }' }));
  expect(await modelOf()).toBe('here');
  vi.stubEnv('TRANSLATE_EVAL_MODELS', fileWith('mine: { model: variable }'));
  expect(await modelOf()).toBe('variable');
  expect(await modelOf(fileWith('mine: { model: flag }'))).toBe('flag');
  await expect(modelOf('absent.yaml')).rejects.toThrow('Cannot read absent.yaml');
});

test('another name is an ad-hoc model, unless it is a near miss without --base-url', async () => {
  const [yaml, baseUrl] = ['qwen3-coder: { base_url: http://127.0.0.1:1 }\nbare:', 'http://127.0.0.1:2/v1'];
  await expect(load(yaml, 'qwen3-codr')).rejects.toThrow(/no model "qwen3-codr". The nearest is "qwen3-coder"/);
  expect(await load(yaml, 'qwen3-codr', baseUrl)).toEqual({ name: 'qwen3-codr', model: 'qwen3-codr', baseUrl });
  expect(await load(yaml, 'qwen3-coder', baseUrl)).toMatchObject({ baseUrl, keyVariable: null });
  expect(await load(yaml, 'bare')).toMatchObject({ model: 'bare', baseUrl: process.env.OPENAI_BASE_URL });
  expect(await load(yaml, 'constructor')).not.toHaveProperty('keyVariable');
  expect((await load('# none yet')).model).toBe('mine');
});

test('other spellings of keys, words, numbers and dates mean the same', async () => {
  const plain = 'top_p: 0.9\n  context_tokens: 32768\n  tools: text\n  cutoff: 2024-09\n  body: { Top_K: 20 }';
  const other = 'TopP: 0,9\n  context-tokens: "32,768"\n  Tools: TEXT\n  cutoff: Sept 2024\n  Body: { Top_K: 20 }';
  expect(await load(`mine:\n  ${other}`)).toEqual(await load(`mine:\n  ${plain}`));
});

test.each([
  ['temprature: 1', 'mine has the unknown key "temprature". The nearest is "temperature"'],
  ['good: x', 'the unknown key "good". There are'],
  ['base_uri: x', 'The nearest is "base_url"'],
  ['context: 8192', 'The nearest is "context_tokens"'],
  ['prices: { input: 1, output: 1, cache: 1 }', 'mine.prices has the unknown key "cache". The nearest is "cached"'],
  ['tools: txt', 'mine.tools has the unknown value "txt". The nearest is "text"'],
  ['reasoning_effort: hihg', 'The nearest is "high"'],
  ['temperature: 2.5', 'mine.temperature must be a number from 0 to 2'],
  ['temperature:', 'must be a number from 0 to 2'],
  ['prices: { input: "1,250", output: 1 }', 'mine.prices.input could be 1250 or 1.25'],
  ['cutoff: 03/04/2024', 'mine.cutoff could be 2024-03-04 or 2024-04-03'],
  ['tools:', 'mine.tools must be one of native, text'],
  ['prices: { input: -1, output: 1 }', 'mine.prices.input must be a number from 0'],
  ['prices: { input: 1 }', 'mine.prices.output is missing'],
  ['timeouts: { call: 0 }', 'mine.timeouts.call must be a number from 0.01'],
  ['context_tokens: 128', 'must be at least 1024'],
  ['reply_tokens: 4096\n  context_tokens: 4096', 'mine.reply_tokens must be less than context_tokens'],
  ['cutoff: 2024-13', 'mine.cutoff must be a date'],
  ['base_url: localhost:80', 'mine.base_url must look like'],
  ['body: { stream: true }', 'mine.body.stream cannot be set here'],
  ['body: 3', 'mine.body must be a map'],
])('%j is refused with its line and cause', async (line, message) => {
  const refusal = await refusalOf(`mine:\n  ${line}`);
  expect(refusal).toMatch(/^InputError: .*models.yaml:2: /);
  expect(refusal).toContain(message);
});

test.each([
  'api_key: SECRET',
  'key_variable: sk-SECRET',
  'key_variable: gsk_SECRET',
  'key_variable: SECRET0123456789ABCDEF0123456789',
  'base_url: http://me:SECRET@127.0.0.1/v1',
  'base_url: http://127.0.0.1/v1?api-key=SECRET',
  'base_url: 127.0.0.1/v1?key=SECRET',
  'base_url: http://127.0.0.1/sk-SECRET0123456789/v1',
  'headers: { Authorization: SECRET }',
  'headers: { X-Api-Key: SECRET }',
  'headers: { X-Team: Bearer SECRET0123 }',
  'body: { auth: { api_key: SECRET } }',
  'tools: sk-SECRET0123456789',
  'sk-SECRET0123456789:',
])('%j is refused, and not repeated', async (line) => {
  const refusal = await refusalOf(`mine:\n  ${line}`);
  expect(refusal).toMatch(/^InputError: .*models.yaml:2: /);
  expect(refusal).not.toContain('SECRET');
});

test('--base-url may not hold a key either', () => {
  expect(() => parseBaseUrl('http://127.0.0.1/v1?key=SECRET')).toThrow(/^The base URL must not hold a key/);
});
