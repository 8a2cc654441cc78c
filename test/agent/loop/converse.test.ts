import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ofType } from '../../../agent/events.js';
import { outputRoom } from '../../../agent/loop/context.js';
import { converse } from '../../../agent/loop/converse.js';
import { chatModel } from '../../../agent/model/chat.js';
import { endpointFor } from '../../../agent/model/endpoint.js';
import { openWorkbench } from '../../../agent/workbench.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { fixture } from '../../support/files.js';
import { call, completion, modelServer } from '../../support/model-server.js';
import { taskFor } from '../../support/task.js';

const corpus = await loadCorpus(fixture('varint'));
const OVERFLOW = { status: 400, body: { error: { message: 'the request exceeds the available context size' } } };

/** One step, with the tools that need no grader. */
async function step(script, { budget = {}, endpoint, prompt = 'Translate.' } = {}) {
  const { url, requests } = await modelServer(script);
  const task = taskFor({ corpus }, [{ type: 'step', title: 'one', prompt, brief: 'In brief.' }]);
  const model = chatModel({ ...(await endpointFor('scripted', { baseUrl: url })), ...endpoint });
  using workbench = openWorkbench(task, { room: () => outputRoom(task.log.events, model) });
  const loop = { ...task, model, workbench, system: 'System.', limits: { attempt: {}, step: {} } };
  const stop = await converse(loop, { turns: 60, ...budget });
  const lastHeard = requests.map(({ messages }) => messages.at(-1).content);
  return { stop, requests, lastHeard, crate: task.log.crate, eventsOf: (type) => ofType(task.log.events, type) };
}

const write = (index, length = 10) => call('write_file', { path: `src/m${index}.rs`, content: 'x'.repeat(length) });
const tokensIn = ({ messages, tools }) => Math.ceil(JSON.stringify([messages, tools]).length / 4);

/** A server with a real context, which counts what it is sent. The model writes 30 files, and finishes. */
function withContext(tokens) {
  let written = 0;
  return (request) => {
    if (tokensIn(request) > tokens) return OVERFLOW;
    const usage = { prompt_tokens: tokensIn(request), completion_tokens: 400 };
    return { body: { ...completion([written < 30 ? write(written++, 1500) : call('finish')]), usage } };
  };
}

test('a long step stays inside a known context, and its prefix changes only when it is compacted', async () => {
  const { stop, crate, requests, eventsOf } = await step(withContext(8000), { endpoint: { contextTokens: 8000 } });
  expect({ stop, files: Object.keys(crate).length }).toEqual({ stop: 'finished', files: 31 });
  expect(eventsOf('overflow')).toEqual([]);

  const heads = requests.map(({ messages, tools }) => JSON.stringify([tools, messages]).slice(0, -2));
  const breaks = heads.filter((head, index) => index > 0 && !head.startsWith(heads[index - 1]));
  expect(breaks).toHaveLength(eventsOf('compaction').length);
  expect(breaks.length).toBeGreaterThan(0);
  expect(breaks.length).toBeLessThan(6);
  expect(breaks[0]).toMatch(/Translate\..*removed to make room.*write_file src\/m0.rs: Wrote/);
});

test('an unknown context is learned from one overflow', async () => {
  const { stop, crate, eventsOf } = await step(withContext(8000));
  expect({ stop, files: Object.keys(crate).length }).toEqual({ stop: 'finished', files: 31 });
  expect(eventsOf('overflow')).toHaveLength(1);
});

test('a prompt that cannot fit gives way to its brief', async () => {
  const { stop, requests } = await step(withContext(4000), { prompt: 'C '.repeat(20_000) });
  expect(stop).toBe('finished');
  expect(requests[1].messages[1].content).toBe('In brief.');
});

test('a step ends at the context limit only when its shortest form is refused', async () => {
  const { stop, requests } = await step((_, index) => (index ? OVERFLOW : [write(0)]), { prompt: 'C '.repeat(900) });
  expect({ stop, heard: requests.at(-1).messages[1].content }).toEqual({
    stop: 'context-limit',
    heard: expect.stringMatching(/^In brief/),
  });
});

test('an endpoint that never lets the model have a turn is an error, and no result', async () => {
  await expect(step(() => OVERFLOW, { prompt: 'C '.repeat(100) })).rejects.toThrow('even the shortest request');
});

test('calls that a server leaves unparsed in the text are made', async () => {
  const unparsed = '<tool_call>{"name": "finish", "arguments": {}}</tool_call>';
  expect((await step(() => unparsed)).stop).toBe('finished');
});

test("a tool's output is cut to suit a small context, with a note", async () => {
  const long = call('write_file', { path: 'src/a.rs', content: 'a line\n'.repeat(600) });
  const script = [[long, call('read_file', { path: 'src/a.rs' })], [call('finish')]];
  const { eventsOf } = await step((_, index) => script[index], { endpoint: { contextTokens: 4000 } });
  expect(eventsOf('tool-result')[1].output).toMatch(/\[Cut. Read on from line \d+ of 600.\]$/);
});

test('the results of many calls in one turn share the room, so that the model gets to read them', async () => {
  const long = call('write_file', { path: 'src/a.rs', content: 'a line\n'.repeat(2000) });
  const reads = Array.from({ length: 8 }, (_, index) => call('read_file', { path: 'src/a.rs', from: index + 1 }));
  const script = [[long], reads, [call('finish')]];
  const { requests } = await step((_, index) => script[index], { endpoint: { contextTokens: 16_000 } });
  const results = requests[2].messages.filter(({ content }) => content?.includes('Read on from line'));
  expect(results).toHaveLength(8);
});

test.each([
  [{ turns: 2 }, 'turn-limit', 2],
  [{ tokens: 250 }, 'token-limit', 3],
  [{ cost: 0.0005 }, 'cost-limit', 4],
])('the limit %j ends a step as %s, with the calls of its last turn done', async (budget, reason, turns) => {
  const endpoint = { prices: { input: 1, output: 4 } };
  const { stop, crate, requests } = await step((_, index) => [write(index)], { budget, endpoint });
  expect([stop, requests.length, Object.keys(crate).length]).toEqual([reason, turns, turns + 1]);
});

test('a limit on tokens holds where the endpoint counts none', async () => {
  const uncounted = (_, index) => ({ body: { ...completion([write(index)]), usage: undefined } });
  const { stop, eventsOf } = await step(uncounted, { budget: { tokens: 5000 } });
  expect(stop).toBe('token-limit');
  expect(eventsOf('turn').at(-1).tokens).toBeNull();
});

test("the model's time counts towards the limit on work", async () => {
  const { stop, requests } = await step((_, index) => sleep(60, [write(index)]), { budget: { seconds: 0.05 } });
  expect([stop, requests.length]).toEqual(['time-limit', 1]);
});

test('a model that goes in circles is warned, and then stopped as stuck', async () => {
  const { stop, requests, lastHeard } = await step((_, index) => [write(index % 2)]);
  expect([stop, requests.length]).toEqual(['stuck', 6]);
  expect(lastHeard[4]).toContain('made these calls before');
});

test('the same call between new ones is no circle', async () => {
  const look = () => call('read_file', { path: 'c/zigzag.c' });
  const { stop } = await step((_, index) => [index === 20 ? call('finish') : index % 2 ? look() : write(index)]);
  expect(stop).toBe('finished');
});

test('to read again what a compaction took away is no circle', async () => {
  const reads = () =>
    ['varint.c', 'varint.h', 'zigzag.c', 'zigzag.h'].map((name) => [call('read_file', { path: `c/${name}` })]);
  const script = [...reads(), [write(0, 30_000)], ...reads(), [call('finish')]];
  const { stop, eventsOf } = await step((_, index) => script[index], { endpoint: { contextTokens: 8000 } });
  expect({ stop, reminders: eventsOf('reminder') }).toEqual({ stop: 'finished', reminders: [] });
});

test('a model that repeats a turn too long to keep is stuck all the same', async () => {
  const { stop, requests } = await step(() => [write(0, 30_000)], { endpoint: { contextTokens: 8000 } });
  expect([stop, requests.length]).toEqual(['stuck', 5]);
});

test('a model that only talks is reminded, and then stopped as stuck', async () => {
  const { stop, lastHeard } = await step(() => 'Certainly!');
  expect([stop, lastHeard.length]).toEqual(['stuck', 3]);
  expect(lastHeard[1]).toContain('called no tool');
});

test('a malformed call goes back as an error, and holds up the finish beside it', async () => {
  const { requests } = await step((_, index) => [...(index ? [] : [call('write_file', '{"path": ')]), call('finish')]);
  const [, , turn, ...results] = requests[1].messages;
  expect(turn.tool_calls[0].function.arguments).toBe('{}');
  expect(results.map(({ content }) => content)).toEqual([
    expect.stringContaining('not valid JSON'),
    expect.stringContaining('Not finished'),
  ]);
});

test.each([
  ['in its last result, since Mistral refuses a user after a tool', 10, ['system', 'user', 'assistant', 'tool']],
  ['also where that reply is too long to keep', 30_000, ['system', 'user']],
])('a model whose reply was cut off is told so, %s', async (_, length, roles) => {
  const body = completion([call('write_file', `{"path": "src/a.rs", "content": "${'x'.repeat(length)}`)]);
  body.choices[0].finish_reason = 'length';
  const { requests, lastHeard, crate } = await step((_, index) => (index ? [call('finish')] : { body }), {
    endpoint: { contextTokens: 8000 },
  });
  expect(requests[1].messages.map(({ role }) => role)).toEqual(roles);
  expect(lastHeard[1]).toContain('cut off');
  expect(crate).not.toHaveProperty(['src/a.rs']);
});
