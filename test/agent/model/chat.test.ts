import { expect, test, vi } from 'vitest';
import { call } from '../../support/model-server.js';
import { after, answer, ask, scripted } from './asking.js';

test('every model name uses chat completions, and without a key none is sent', async () => {
  const { requests } = await ask(['hello'], { model: 'some-codex' });
  expect(requests).toMatchObject([{ url: '/v1/chat/completions', model: 'some-codex' }]);
  expect(requests[0].headers).not.toHaveProperty('authorization');
});

test.each(['openai/gpt-5', 'gpt-5', 'qwen3'])('the settings of %s reach the wire', async (model) => {
  const body = { top_k: 20, verbosity: 'low', provider: { allow_fallbacks: false } };
  const settings = {
    temperature: 0,
    topP: 0.9,
    reasoningEffort: 'high',
    replyTokens: 500,
    headers: { 'X-Title': 'te' },
  };
  const { requests, model: built } = await ask(['hello'], { model, body, ...settings });
  expect(requests[0]).toMatchObject({ temperature: 0, top_p: 0.9, reasoning_effort: 'high', ...body });
  expect(requests[0][model === 'gpt-5' ? 'max_completion_tokens' : 'max_tokens']).toBe(500);
  expect(requests[0].headers['x-title']).toBe('te');
  expect(built.replyTokens).toBe(500);
});

test('what is not set is not sent', async () => {
  const { requests } = await ask(['hello']);
  expect(Object.keys(requests[0]).sort()).toEqual(['headers', 'messages', 'model', 'stream', 'tools', 'url']);
});

test('a malformed call is kept, alone or beside a good one, but never sent back malformed', async () => {
  using warn = vi.spyOn(console, 'warn');
  const bad = call('write_file', '{"path": ');
  const { ask, requests } = await scripted([[bad], [call('check'), call('a.b', '[]'), call('', '')]]);
  const first = await ask();
  const second = await ask(after(first));
  expect(first.calls).toEqual([{ id: bad.id, name: 'write_file', arguments: '{"path": ' }]);
  expect(second.calls.map(({ name }) => name)).toEqual(['check', 'a.b', '']);
  expect(warn).not.toHaveBeenCalled();

  await ask(after(second, after(first)));
  expect(requests[2].messages.flatMap(({ tool_calls = [] }) => tool_calls.map((each) => each.function))).toEqual(
    ['write_file', 'check', 'a_b', 'unnamed'].map((name) => ({ name, arguments: '{}' })),
  );
});

test('a reply without usage, role or call ids is still a turn, of unknown cost', async () => {
  const message = { tool_calls: [{ function: { name: 'read_file', arguments: { path: 'a' } } }] };
  const { turn } = await ask([answer(message, {}, { usage: undefined })], { prices: { input: 1, output: 1 } });
  expect(turn).toEqual({
    text: '',
    calls: [{ id: expect.stringMatching(/^[a-z\d]{9}$/), name: 'read_file', arguments: '{"path":"a"}' }],
    tokens: null,
    cost: null,
    seconds: expect.any(Number),
  });
});

test('missing and repeated ids become distinct, in one turn and across turns', async () => {
  const { ask } = await scripted([['same', 'same', null, ''].map((id) => ({ ...call('check'), id }))]);
  const first = await ask();
  const second = await ask(after(first));
  expect(first.calls[0].id).toBe('same');
  expect(new Set([...first.calls, ...second.calls].map(({ id }) => id)).size).toBe(8);
});

test('content may come in parts, or as a refusal', async () => {
  const content = [
    { type: 'thinking', thinking: [] },
    { type: 'text', text: 'one ' },
    { type: 'text', text: 'two' },
  ];
  expect((await ask([answer({ content })])).turn.text).toBe('one two');
  expect((await ask([answer({ content: null, refusal: 'No.' })])).turn.text).toBe('No.');
});

test('a reply that ends at the token limit says so', async () => {
  const cutOff = answer({ tool_calls: [call('write_file', '{"content": "fn')] }, { finish_reason: 'length' });
  expect((await ask([cutOff])).turn).toMatchObject({ isCutOff: true, calls: [{ arguments: '{"content": "fn' }] });
  expect((await ask(['whole'])).turn).not.toHaveProperty('isCutOff');
});

test.each([
  { reasoning: 'hmm' },
  { reasoning_content: '' },
  { reasoning: 'hmm', reasoning_details: [{ type: 'reasoning.encrypted', data: 'AAAA', index: 0 }] },
])('%j and what is attached to a call go back as they came', async (reasoning) => {
  const attached = { extra_content: { google: { thought_signature: 'c2ln' } } };
  const sent = {
    role: 'assistant',
    content: null,
    tool_calls: [{ ...call('search', '{ "pattern": "a" }'), ...attached }],
    ...reasoning,
  };
  const { ask, requests } = await scripted([answer({ reasoning_details: null, ...sent })]);
  const turn = await ask();
  expect([turn.reasoning, turn.calls[0].attached]).toEqual([reasoning, attached]);
  await ask(after(turn));
  expect(requests[1].messages[2]).toEqual(sent);
});

test('neither an empty turn nor half a character makes later requests invalid', async () => {
  const { ask, requests } = await scripted([answer({ content: null, tool_calls: [] })]);
  const turn = await ask();
  expect(turn).toMatchObject({ text: '', calls: [] });
  await ask(after(turn, [{ role: 'user', text: 'cut \ud83d' }]));
  expect(requests[1].messages.slice(1, 3)).toEqual([
    { role: 'user', content: 'cut \ufffd' },
    { role: 'assistant', content: '(nothing)' },
  ]);
});

test.each([
  ['native', [{ function: { name: 'check' } }]],
  ['text', '<tool name="check"></tool>'],
])('with %s tools, a request only grows at its end, and is the same in another process', async (tools, reply) => {
  const converse = async () => {
    const { ask, requests } = await scripted([reply], { tools });
    let messages = [{ role: 'user', text: 'go' }];
    for (let turns = 0; turns < 15; turns++) messages = after(await ask(messages), messages);
    return requests.map(({ headers, messages, ...rest }) => JSON.stringify({ ...rest, messages }).slice(0, -2));
  };
  const bodies = await converse();
  expect(bodies).toHaveLength(15);
  for (const [index, body] of bodies.slice(1).entries()) expect(body.startsWith(`${bodies[index]},`)).toBe(true);
  expect(await converse()).toEqual(bodies);
});

const PRICES = { input: 2, cached: 1, output: 10 };
const counts = { prompt_tokens: 1000, completion_tokens: 100 };
const plain = { input: 1000, output: 100 };

test.each([
  [{ ...counts, total_tokens: 1100, completion_tokens_details: { reasoning_tokens: 60 } }, PRICES, plain, 0.003],
  [{ ...counts, total_tokens: 1200 }, PRICES, { input: 1000, output: 200 }, 0.004],
  [{ ...counts, prompt_tokens_details: { cached_tokens: 800 } }, PRICES, { ...plain, cached: 800 }, 0.0022],
  [{ ...counts, prompt_cache_hit_tokens: 800 }, { input: 2, output: 10 }, { ...plain, cached: 800 }, 0.003],
  [{ ...counts, prompt_tokens_details: null, cost: 9 }, PRICES, plain, 0.003],
  [{ ...counts, cost: 0.5 }, undefined, plain, 0.5],
  [{ ...counts, cost: 0.5, is_byok: true, cost_details: { upstream_inference_cost: 2 } }, undefined, plain, 2.5],
  [counts, undefined, plain, null],
  [{ prompt_tokens: 1000 }, PRICES, null, null],
  [{ prompt_tokens: 1000, completion_tokens: 0 }, PRICES, null, null],
  [{ prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }, PRICES, null, null],
  [{ prompt_tokens: 'many', completion_tokens: -1 }, PRICES, null, null],
  [null, PRICES, null, null],
])('the usage %j at %j is %j, and costs %j', async (usage, prices, tokens, cost) => {
  const { turn } = await ask([answer({ content: 'hello' }, {}, { usage })], { prices });
  expect([turn.tokens, turn.cost]).toEqual([tokens, cost]);
});
