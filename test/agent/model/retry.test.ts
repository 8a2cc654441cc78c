import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sum } from '../../../system/collections.js';
import { completion } from '../../support/model-server.js';
import { answer, ask, failure, refusal, scripted } from './asking.js';

// A wait takes no time, and only moves the clock on.
const waits = vi.hoisted(() => []);
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: async (ms) => waits.push(ms / 1000),
}));
beforeEach(() => {
  waits.length = 0;
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + sum(waits) * 1000);
});
afterEach(() => vi.restoreAllMocks());

const limited = (headers) => ({ ...refusal(429, 'Slow down'), headers });
const slowly = (reply) => ({ ...reply, headers: { 'retry-after': '1800' } });
const dropped = (response) => response.destroy();
const stalled = () => {};
const halfSent = (then) => (response) => {
  response.writeHead(200, { 'content-length': 1000 });
  response.write('{"choices": [', () => then(response));
};

test.each([
  [{}, 0.5],
  [{ 'retry-after': '7' }, 7],
  [{ 'retry-after': '900' }, 900],
  [{ 'retry-after': '0' }, 0.5],
  [{ 'retry-after': 'soon' }, 0.5],
  [{ 'retry-after': '3', 'retry-after-ms': '2500' }, 2.5],
  [{ 'retry-after': 'Thu, 01 Jan 2026 00:02:00 GMT', date: 'Thu, 01 Jan 2026 00:00:00 GMT' }, 120],
])('a 429 with %j is waited out for %d s', async (headers, seconds) => {
  const { turn } = await ask([limited(headers), 'hello']);
  expect(turn.text).toBe('hello');
  expect(waits).toHaveLength(1);
  expect(waits[0]).toBeGreaterThanOrEqual(seconds);
  expect(waits[0]).toBeLessThanOrEqual(seconds + 0.125);
});

test('a wait is announced, and is no part of the turn', async () => {
  const { turn, activities } = await ask([limited({ 'retry-after': '3000' }), 'hello']);
  expect(activities).toEqual([
    'waiting for the model',
    "waiting 3000 s for the model's rate limit (429 Slow down)",
    'waiting for the model',
  ]);
  expect(turn.seconds).toBeLessThan(3000);
});

test('waits double up to half a minute, and no two are alike', async () => {
  await ask([...Array(9).fill(limited()), 'hello']);
  const shares = [0.5, 1, 2, 4, 8, 16, 30, 30, 30].map((backoff, index) => waits[index] / backoff);
  expect(shares.every((share) => share >= 1 && share <= 1.25)).toBe(true);
  expect(new Set(shares).size).toBe(9);
});

test.each([
  ['a rate limit', limited(), 3600, /429 Slow down/],
  ['a 429 about billing', slowly(refusal(429, 'Check your plan and billing details')), 3600, /billing/],
  ['a rate limit inside a 200', slowly(refusal(200, 'Busy upstream', { code: 429 })), 3600, /429 .*Busy upstream/],
  ['a spent quota', refusal(429, 'Check your billing', { code: 'insufficient_quota' }), 7.5, /billing/],
  ['a 500', refusal(500, 'Oops'), 60, /in \d tries: 500 Oops/],
  ['a 502 in HTML', (response) => response.writeHead(502).end('<h1>Bad\ngateway</h1>'), 60, /502 <h1>Bad gateway/],
  ['a 408', refusal(408, 'Timed out'), 60, /408 Timed out/],
  ['a dropped connection', dropped, 60, /Cannot reach scripted/],
  ['a connection dropped in mid-body', halfSent(dropped), 60, /Cannot reach scripted/],
  ['a 200 with an error', { body: { error: 'overloaded' } }, 60, /overloaded/],
  ['a 200 without choices', { body: { choices: [], note: 'warming up' } }, 60, /warming up/],
  ['a reply that never began', answer({ content: '' }, {}, { usage: { completion_tokens: 0 } }), 60, /empty/],
  ['a reply that ends in an error', answer({ content: '' }, { finish_reason: 'error' }), 60, /finish_reason "error"/],
  ['half a reply with an error', answer({ content: 'fn' }, { error: { code: 502, message: 'Gone' } }), 60, /Gone/],
  ['a call that the server cannot parse', refusal(500, 'error parsing tool call'), 60, /tools: text/],
])('%s is retried, and at last thrown as our own fault', async (_, fault, patience, words) => {
  expect((await ask([fault, fault, 'hello'])).turn.text).toBe('hello');
  waits.length = 0;
  expect((await ask([fault])).turn).toMatchObject(failure(words));
  expect(sum(waits)).toBeCloseTo(patience, 0);
});

test.each([
  ['a stall', stalled, { call: 0.3 }, /no reply within 0.3 s\n.*timeouts.call/],
  ['a stall in mid-body', halfSent(stalled), { call: 0.3 }, /no reply within/],
  ['a call that the server lost', answer({ content: null }, { finish_reason: 'tool_calls' }), {}, /tools: text/],
  ['a content filter', answer({ content: null }, { finish_reason: 'content_filter' }), {}, /content filter/],
])('%s gets three tries', async (_, fault, timeouts, words) => {
  const { turn } = await ask([fault], { timeouts });
  expect(turn).toMatchObject(failure(words));
  expect(waits).toHaveLength(2);
});

test("a model's settings change the patience, which each kind of fault and each turn has anew", async () => {
  const { ask } = await scripted([limited({ 'retry-after': '9999' }), refusal(500, 'Oops')], {
    timeouts: { outage: 2, rateLimit: 100 },
  });
  expect(await ask()).toMatchObject(failure(/Oops/));
  expect(sum(waits)).toBeCloseTo(102);
  await ask();
  expect(sum(waits)).toBeCloseTo(104);
});

test('a closed port gets a minute only if it has answered before', async () => {
  const server = createServer((_, response) =>
    response.writeHead(200, { connection: 'close' }).end(JSON.stringify(completion('hello'))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const known = await ask([], { baseUrl });
  await once(server.close(), 'close');

  expect((await ask([], { baseUrl })).turn).toMatchObject(failure(/Cannot reach scripted at .*ECONNREFUSED/));
  expect(sum(waits.splice(0))).toBeCloseTo(7.5);
  expect(await known.ask()).toMatchObject(failure(/ECONNREFUSED/));
  expect(sum(waits)).toBeCloseTo(60);
});

const TEXT_TOOLS = /\n.*put "tools: text" in its entry/;

test.each([
  [refusal(401, 'Who are you?'), /401 Who are you\?\nNo key was sent/],
  [refusal(402, 'Out of credits'), /402 Out of credits$/],
  [refusal(429, 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000'), /30000\n.*context_tokens/],
  [refusal(413, 'Request Entity Too Large'), /Too Large\n.*context_tokens/],
  [refusal(404, 'Not Found'), /404 Not Found\n.*ends in \/v1/],
  [{ status: 404, body: { object: 'error', message: 'No gpt-9 here' } }, /404 No gpt-9 here\nCheck the base URL/],
  [{ status: 400, body: [{ error: { message: 'Bad field' } }] }, /400 Bad field$/],
  [{ status: 422, body: { detail: 'Bad field' } }, /422 .*Bad field/],
  [refusal(400, 'Provider returned error', { metadata: { raw: 'Bad field' } }), /error: Bad field$/],
  [refusal(400, 'Filtered', { code: 'content_filter' }), /Filtered \(content_filter\)$/],
  [refusal(200, 'Who are you?', { code: 401 }), /401 .*Who are you/],
  [refusal(200, 'Nope', { code: 'invalid_api_key' }), /Nope/],
  [{ body: { error: "model 'gpt-9' not found" } }, /model 'gpt-9' not found/],
  [refusal(500, 'The model gpt-9 does not exist'), /does not exist\nCheck the model's name/],
  [refusal(400, 'library/gemma3 does not support tools'), TEXT_TOOLS],
  [refusal(400, '"auto" tool choice requires --enable-auto-tool-choice'), TEXT_TOOLS],
  [refusal(404, 'No endpoints found that support tool use'), TEXT_TOOLS],
  [refusal(500, 'tools param requires --jinja flag'), TEXT_TOOLS],
  [refusal(500, 'Unsupported param: tools'), TEXT_TOOLS],
])("%j fails at once, in the provider's words", async (fault, words) => {
  const { turn, requests } = await ask([fault]);
  expect(turn).toMatchObject(failure(words));
  expect(requests).toHaveLength(1);
});
