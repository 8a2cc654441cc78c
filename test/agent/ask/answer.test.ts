import { expect, test } from 'vitest';
import { answerQuestion } from '../../../agent/ask/answer.js';
import { exchangeSchema } from '../../../agent/ask/exchange.js';
import { chatModel } from '../../../agent/model/chat.js';
import { call, modelServer } from '../../support/model-server.js';
import { answer, refusal, scripted } from '../model/asking.js';

const files = {
  'c/a.c': 'int one;\nint two;\nint three;\n',
  'c/long.c': 'int a_long_line_of_a_long_file;\n'.repeat(2000),
  'src/lib.rs': `${'a'.repeat(60)}!\n`,
};
const subject = { corpus: 'tiny', isTranslation: true, files: Object.freeze(files) };
const read = (path, more) => call('read_file', { path, ...more });
const said = (request) => request.messages.map(({ content }) => content).join('\n');

async function ask(replies, { endpoint, ...more } = {}) {
  const { model, requests } = await scripted(replies, endpoint);
  return { ...(await answerQuestion({ model, subject, question: 'Where?', ...more })), requests };
}

test('a model reads numbered lines, answers, and goes on from a stored exchange', async () => {
  const replies = [[call('search', { pattern: 'two' }), read('./c/a.c', { from: 2 })], '<think>a.c:9</think>At a.c:2.'];
  const first = await ask(replies, { endpoint: { prices: { input: 1000, output: 0 } } });
  expect(first).toMatchObject({
    text: 'At a.c:2.',
    stop: 'answered',
    citations: [{ path: 'c/a.c', problem: null, quote: ['int two;'] }],
    read: [{ path: 'c/a.c', from: 2, to: 3 }],
    searched: ['two'],
    turns: 2,
    tokens: { input: 200, output: 20 },
    cost: 0.2,
  });
  expect(first.seconds).toBeGreaterThan(0);
  expect(first.requests[0].tools.map((tool) => tool.function.name)).toEqual(['list_files', 'read_file', 'search']);

  const earlier = [exchangeSchema.parse(JSON.parse(JSON.stringify({ question: 'Where?', answer: first })))];
  const { requests } = await ask(['Yes.'], { earlier, question: 'Sure?' });
  expect(said(requests[0])).toMatch(/Where\?.*2: int two;\n3: int three;.*At a\.c:2\.\nSure\?$/s);
});

test('mistaken calls, a write and an empty reply are told to the model, which still answers', async () => {
  const mistakes = [call('write_file', { path: 'src/lib.rs', content: '' }), call('read_file', '{"pa'), read('/a.c')];
  const many = Array.from({ length: 17 }, () => call('list_files'));
  const { text, read: lines, requests } = await ask([mistakes, many, '', 'None.']);
  expect([text, lines]).toEqual(['None.', []]);
  expect(said(requests[3])).toMatch(/no tool "write_file".*not valid JSON.*no file \/a\.c.*first 16 calls.*no answer/s);
});

test('the last turn asks for the answer, and a question that got none can still be followed up', async () => {
  const first = await ask([answer({ content: 'Let me look.', tool_calls: [read('c/a.c')] })], { maxTurns: 3 });
  expect(first).toMatchObject({ text: '', stop: 'turn-limit', turns: 3 });
  expect(first.requests.map((request) => said(request).includes('last turn'))).toEqual([false, false, true]);

  const { requests } = await ask(['So.'], { earlier: [{ question: 'Where?', answer: first }] });
  const roles = requests[0].messages.map(({ role, tool_calls }) => (tool_calls ? 'calls' : role));
  expect(roles).toEqual(['system', 'user', 'calls', 'tool', 'calls', 'tool', 'assistant', 'user']);
});

test('a cut-off reply is asked for again, and is marked if no whole one comes', async () => {
  const cutOff = answer({ content: 'It is in' }, { finish_reason: 'length' });
  expect(await ask([cutOff, 'Here.'])).toMatchObject({ text: 'Here.', stop: 'answered' });
  expect(await ask([cutOff, ''])).toMatchObject({ text: 'It is in', stop: 'cut-off', turns: 3 });
  expect(await ask([''])).toMatchObject({ text: '', stop: 'no-answer', turns: 3 });
});

test('after an overflow the model is sent less, and what it never saw does not count as read', async () => {
  const replies = [[read('c/long.c')], [read('c/long.c')], 'Done.'];
  const { url } = await modelServer((request) =>
    said(request).length > 8000 ? refusal(400, 'context_length_exceeded') : replies.shift(),
  );
  const model = chatModel({ name: 'small', model: 'small', baseUrl: url });
  const { stop, read: lines } = await answerQuestion({ model, subject, question: 'Where?' });
  expect([stop, lines.length]).toEqual(['answered', 1]);
  expect(lines[0].to).toBeLessThan(200);

  const wordy = { question: 'Why?', answer: { read: [], messages: [{ role: 'user', text: 'why '.repeat(3000) }] } };
  replies.push('Still here.');
  expect((await answerQuestion({ model, subject, question: 'So?', earlier: [wordy] })).text).toBe('Still here.');
  await expect(answerQuestion({ model, subject, question: 'why '.repeat(3000) })).rejects.toThrow('too long');
  expect((await ask([[call('list_files')], refusal(400, 'context_length_exceeded')])).stop).toBe('context-limit');
});

test("an endpoint's failure and a cancellation are errors, and no answer", async () => {
  await expect(ask([[read('c/a.c')], refusal(401, 'Invalid API key')])).rejects.toThrow('Invalid API key');
  await expect(ask(['So.'], { signal: AbortSignal.abort(new Error('gone')) })).rejects.toThrow('gone');
});

test('a model without tool calling is taught only the reading tools', async () => {
  const replies = ['<tool name="read_file">\n<path>c/a.c</path>\n</tool>', 'c/a.c:1'];
  const { read: lines, requests } = await ask(replies, { endpoint: { tools: 'text' } });
  expect(lines).toEqual([{ path: 'c/a.c', from: 1, to: 3 }]);
  expect(said(requests[0])).not.toMatch(/write_file|name="check"/);
});

test('other work goes on while a pattern backtracks', async () => {
  let [ticks, timer] = [0];
  const onActivity = (text) => {
    clearInterval(timer);
    if (text.startsWith('searching')) timer = setInterval(() => ticks++, 1);
  };
  const { requests } = await ask([[call('search', { pattern: '^(a+)+$' })], 'No.'], { onActivity });
  expect(said(requests[1])).toContain('takes too long');
  expect(ticks).toBeGreaterThan(10);
});
