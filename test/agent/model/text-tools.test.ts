import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCalls } from '../../../agent/model/text-tools/read.js';
import { writeCall } from '../../../agent/model/text-tools/write.js';
import { callTool } from '../../../agent/tools.js';
import { after, answer, scripted, tools } from './asking.js';

const read = (text, isCutOff) => readCalls({ text, calls: [], isCutOff }, tools);
const callsIn = (text) => read(text).calls.map((call) => [call.name, JSON.parse(call.arguments)]);

const PIECES = [
  '\n',
  '\r\n',
  ' ',
  '\t',
  '"',
  '\\',
  '\\n',
  '&amp;',
  '{',
  '}',
  '$&',
  'é🦀',
  'x',
  'Vec<u8>',
  'a < b',
  '/// ```',
];
const TAGS = ['"</content>"', '"</old>"', '"<path>"', '"</tool>"', '"<tool name=', '"<result>', '{"name": "check"}'];
const code = fc.array(fc.constantFrom(...PIECES, ...TAGS), { maxLength: 12 }).map((pieces) => pieces.join(''));
const path = fc.stringMatching(/^src\/[a-z_]{1,8}\.rs$/);
const anyCall = fc.oneof(
  fc.tuple(fc.constant('write_file'), fc.record({ path, content: code })),
  fc.tuple(fc.constant('edit_file'), fc.record({ path, old: code, new: code })),
  fc.tuple(fc.constant('read_file'), fc.record({ path, from: fc.nat().map(String) }, { requiredKeys: ['path'] })),
  fc.tuple(fc.constant('search'), fc.record({ pattern: code })),
  fc.constant(['check', {}]),
);
const write = (calls) =>
  calls.map(([name, values]) => writeCall({ name, arguments: JSON.stringify(values) })).join('\n');

test('calls are read back as they were written', () => {
  fc.assert(
    fc.property(fc.array(anyCall, { maxLength: 4 }), (calls) => {
      const text = `Here goes.\n${write(calls)}`;
      expect(callsIn(text)).toEqual(calls);
      expect(read(text).text.trim()).toBe('Here goes.');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a reply that is cut off anywhere writes the whole file or none', () => {
  const values = { path: 'src/lib.rs', content: 'fn a() {}\nconst END: &str = "</content>";\nfn b() {}\n' };
  const text = write([['write_file', values]]);
  const contents = [...text].flatMap((_, index) =>
    read(text.slice(0, index + 1), true).calls.flatMap(
      (call) => /^\{.*"content":(".*")\}$/.exec(call.arguments)?.[1] ?? [],
    ),
  );
  expect(new Set(contents)).toEqual(new Set([JSON.stringify(values.content)]));
});

const FILE = { path: 'src/a.rs', content: 'fn a() {}\n' };
const OPEN = '<tool name="write_file">\n<path>src/a.rs</path>\n<content>\nfn a() {}\n';
const WHOLE = `${OPEN}</content>\n</tool>`;
const AS_JSON = JSON.stringify({ name: 'write_file', arguments: FILE });
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

test.each([
  ['a fence around it', fenced('xml', WHOLE)],
  ['a fence around its code', WHOLE.replace('fn a() {}', fenced('rust', 'fn a() {}'))],
  ['CDATA', WHOLE.replace('fn a() {}\n', '<![CDATA[\nfn a() {}\n]]>')],
  ['no closing tag', `${OPEN}</content>`],
  ['no closing tags', OPEN],
  ['an unclosed value', `${OPEN}</tool>`],
  ['a fence in place of its closing tag', fenced('', `${OPEN}</content>`)],
  ['other quotes and spaces', WHOLE.replace('"write_file"', " 'write_file' ").replace('src/a.rs', '\n src/a.rs\n')],
  ['its name as the tag', WHOLE.replace('tool name="write_file"', 'write_file').replace('/tool', '/write_file')],
  ['JSON in tool_call', `<tool_call>\n${AS_JSON}\n</tool_call>`],
  ['JSON in an unclosed tool_call', `<tool_call>${AS_JSON}`],
  ['JSON in a fence', fenced('json', AS_JSON)],
  ['JSON in both', `<tool_call>${fenced('json', AS_JSON)}</tool_call>`],
  ['JSON for its arguments', `<tool name="write_file">${JSON.stringify(FILE)}</tool>`],
  [
    'function and parameter tags',
    '<tool_call>\n<function=write_file>\n<parameter=path>\nsrc/a.rs\n</parameter>\n<parameter=content>\nfn a() {}\n</parameter>\n</function>\n</tool_call>',
  ],
  ['a made-up result', `${WHOLE}\n<result name="write_file">Wrote it.</result>\n<tool name="finish"></tool>`],
])('a call with %s is understood', (_, text) => {
  expect(callsIn(text)).toEqual([['write_file', FILE]]);
  expect(read(text).text).toBe('');
});

test('an unclosed call ends where prose or the next call begins', () => {
  const text = `${OPEN}</content>\nNow to check.\n<tool name="check">\n<tool name="test"/>\n<finish/>`;
  expect(callsIn(text)).toEqual([
    ['write_file', FILE],
    ['check', {}],
    ['test', {}],
    ['finish', {}],
  ]);
  expect(read(text).text).toBe('Now to check.');
});

test('text to replace may be part of a line, and text to append ends its line', () => {
  const edit = (old) =>
    callsIn(`<tool name="edit_file"><path>a</path><old>\n${old}</old><new>\n// b\n</new></tool>`)[0][1];
  expect(edit('  a\n')).toEqual({ path: 'a', old: '  a', new: '// b' });
  expect(edit('')).toEqual({ path: 'a', old: '', new: '// b\n' });
});

test.each([`<think>${WHOLE}</think>No.`, `${WHOLE}\n</think>No.`, `<think>${WHOLE}`, fenced('rust', 'fn check() {}')])(
  '%j calls nothing',
  (text) => expect(read(text)).toMatchObject({ text, calls: [] }),
);

test.each([
  ['<tool_call>{"name": "write_file", "arguments": {"content": "a "b"}}</tool_call>', /write_file are not valid JSON/],
  ['<tool_call>check()</tool_call>', /check are not valid JSON/],
  ['<tool_call>', /no tool ""/],
  ['<tool name="write_file">src/a.rs\nfn a() {}</tool>', /not valid JSON/],
  [WHOLE.replace('</path>', ''), /not valid JSON/],
  ['<tool name="test"><prob>decode</prob></tool>', /not valid JSON/],
  ['<tool name="write_file"><path>src/a.rs</path></tool>', /at content/],
  ['<tool name="compile"></tool>', /no tool "compile"/],
])('%j goes back to the model as an error', async (text, message) => {
  const { calls } = read(text);
  expect(calls).toHaveLength(1);
  expect(await callTool(tools, calls[0], { longest: 1000 })).toEqual({
    isError: true,
    output: expect.stringMatching(message),
  });
});

test('the endpoint sees no tools, and only text from the user and the model by turns', async () => {
  const reply = `Writing.\n<tool_call>${AS_JSON}</tool_call>\n<tool name="search">oops</tool>`;
  const { ask, requests } = await scripted([reply, answer({ content: '' })], { tools: 'text' });
  const first = [...after(await ask()), { role: 'user', text: 'Hurry.' }];
  await ask(after(await ask(first), first));

  const { messages, ...request } = requests[2];
  expect(request).not.toHaveProperty('tools');
  expect(messages.map(({ content, ...rest }) => rest)).toEqual(
    ['system', 'user', 'assistant', 'user', 'assistant', 'user'].map((role) => ({ role })),
  );
  expect(messages[0].content).toContain('- `read_file(path, from?, to?)`: Reads a file');
  expect(callsIn(messages[0].content).map(([name]) => name)).toEqual(expect.arrayContaining(['write_file', 'check']));
  expect(messages[2].content).toBe(`Writing.\n\n${WHOLE}\n\n<tool name="search">\noops\n</tool>`);
  expect(messages[3].content).toMatch(/^<result name="write_file">\ndone\n<\/result>.*could not be read.*Hurry.$/s);
});
