import { expect, test } from 'vitest';
import { batchRequest } from '../../../jobs/batch/request.js';
import { folderWith } from '../../support/files.js';

const request = (yaml, files = {}) => batchRequest(`${folderWith({ 'batch.yaml': yaml, ...files })}/batch.yaml`);

test('the smallest batch has a name, corpora, agents and repeats', async () => {
  expect(await request('{ name: demo, corpora: [zopfli], agents: [none], repeats: 2 }')).toEqual({
    name: 'demo',
    corpora: ['zopfli'],
    translators: [{ agent: 'none' }],
    repeats: 2,
    policy: { concurrency: 4, retries: 3 },
  });
});

test('other spellings of keys, words and numbers mean the same', async () => {
  const plain = `name: demo
corpora: [cjson]
agents: [one-shot]
models: [m]
base_url: http://127.0.0.1:1/v1
variants: [original, rename-random]
limits: { tokens: 2000000, cost: 1500.5, time: 90m }`;
  const other = `Name: demo
CORPORA: cJSON
Agents: [One_Shot]
models: m
baseUrl: http://127.0.0.1:1/v1
variants: [Original, RenameRandom]
Limits: { Tokens: 2,000,000, cost: "$1,500.50", time: 1 hr 30 min }`;
  expect(await request(other)).toEqual(await request(plain));
});

test('models multiply only the agents that ask one, and paths are meant from the file', async () => {
  const folder = folderWith({
    'models.yaml': 'far: { base_url: "http://127.0.0.1:1/v1", concurrency: 2 }',
    'batch.yaml': `
name: demo
corpora: [wringer, ./mine]
models: [far, near]
base_url: http://127.0.0.1:2/v1
agents:
  - loop
  - { agent: one-shot, limits: {} }
  - { agent: command, command: ./go, model: mine, limits: { time: 90s } }
limits: { turns: "50", time: 2h, step: { cost: $1.50 } }
max_run_cost: 100
retries: 0`,
  });
  const limits = { attempt: { turns: 50, seconds: 7200 }, step: { cost: 1.5 } };
  const [far, near] = [
    { name: 'far', baseUrl: 'http://127.0.0.1:1/v1', concurrency: 2 },
    { baseUrl: 'http://127.0.0.1:2/v1' },
  ];
  const { corpora, translators, policy } = await batchRequest(`${folder}/batch.yaml`, { policy: { concurrency: 9 } });
  expect(corpora).toEqual(['wringer', `${folder}/mine`]);
  expect(policy).toEqual({ concurrency: 9, retries: 0, maxCost: 100 });
  expect(translators).toMatchObject([
    { agent: 'loop', endpoint: far, limits },
    { agent: 'loop', endpoint: near, limits },
    { agent: 'one-shot', endpoint: far },
    { agent: 'one-shot', endpoint: near },
    { agent: 'command', folder, label: 'mine', limits: { attempt: { seconds: 90 } } },
  ]);
  expect(translators[2].limits).toEqual({ attempt: {}, step: {} });
});

test('variants are recipes in any spelling, and only loop optimises', async () => {
  const { variants, translators, judge } = await request(
    `{ name: demo, corpora: zopfli, models: m, base_url: "http://127.0.0.1:2/v1", judge: j, optimise: yes, questions: 5,
    agents: [loop, one-shot, predict-output], variant_seed: 0,
    variants: [original, rename-random + for-to-while, [strip-comments, unfold-constants]] }`,
    { 'models.yaml': 'j: { base_url: "http://127.0.0.1:1/v1" }' },
  );
  const recipes = [[], ['for-to-while', 'rename-random'], ['unfold-constants', 'strip-comments']];
  expect(variants).toEqual({ recipes, seed: 0 });
  expect(translators.map(({ optimise, questions }) => optimise ?? questions)).toEqual([true, undefined, 5]);
  expect(judge).toMatchObject({ name: 'j', baseUrl: 'http://127.0.0.1:1/v1' });
});

test.each([
  ['agents: none\nvariants: [rename-randon]', /:4: variants.0 .*The nearest is "rename-random"/],
  ['agents: none\nvariants: rename-random, for-to-while', /could be one variant or several/],
  ['agents: none\nvariants: [for-to-while+strip-comments, strip-comments+for-to-while]', /a second time/],
  ['agents: none\nvariant_seed: 1', /would not be used without variants/],
  ['agents: one-shot\nmodels: m\noptimise: true', /:5: optimise would not be used/],
  ['agents: predict-output\nmodels: m\njudge: m', /:5: judge would not be used/],
  ['agents: none\nrepeat: 2', /batch.yaml:4: .*"repeat". The nearest is "repeats"/],
  ['agents: [one-shut]', /batch.yaml:3: .*The nearest is "one-shot"/],
  ['repeats: 2', /models must list a model for the agent loop/],
  ['agents: none\nmodels: m', /:4: models would not be used/],
  ['models: [m, m]', /lists m a second time/],
  ['agents: [command]', /command: LINE/],
  ['agents: [{ agent: none, command: x }]', /goes with the agent command, not with none/],
  ['agents: [{ agent: command, command: x }]\nlimits: { turns: 3 }', /cannot be held to a limit on turns/],
  ['models: m\nlimits: { time: soon }', /:4: limits.time must be a time above 0/],
  ['agents: none\ninputs: 20.000', /:4: inputs could be 20000 or 20\./],
  ['agents: none\nrepeats: 0', /repeats must be a whole number above 0/],
  ['agents: none\nrepeats: 1e9', /a run may have 100000/],
  ['models: m\nmodels_file: absent.yaml', /Cannot read .*absent.yaml/],
])('%j is refused with its place and cause', async (rest, message) => {
  await expect(request(`name: demo\ncorpora: zopfli\n${rest}`)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});
