import { expect, test } from 'vitest';
import { mark } from '../../../agent/output-prediction/mark.js';

const int = (name, value) => ({ name, type: 'int', value: String(value) });
const float = (name, value) => ({ name, type: 'float', value });
const bytes = (name, text, more = {}) => ({
  ...{ name, type: 'bytes', value: Buffer.from(text, 'latin1').toString('hex') },
  ...more,
});
const markOf = (outputs, text, { isProgram = false, isCutOff = false } = {}) =>
  mark({ probe: 'p', isProgram, draws: [], outputs }, { text, isCutOff });
const tagged = (...lines) => `<answer>\n${lines.join('\n')}\n</answer>`;

test.each([
  [
    int('x', '9007199254740993'),
    ['9007199254740993', '9_007_199_254_740_993LL', '0x20000000000001'],
    ['9007199254740992'],
  ],
  [int('x', -1), ['-1', '"-1"', '18446744073709551615', '-1 // none', '`-1`'], ['1', '4294967295', '-1 or 0', '']],
  [int('x', 1000), ['1,000', '1000.0', '1000 (0x3e8)'], ['1000.5', '10,00']],
  [float('x', '0.1'), ['0.1', '1e-1', '0x1.999999999999ap-4', '0x3fb999999999999a'], ['0.10000000000000002', 'nan']],
  [float('x', '-0'), ['-0', '-0.0'], ['0']],
  [float('x', 'NaN'), ['nan', '-NaN', '0x7ff8000000000001'], ['inf', 'junk', '']],
  [float('x', '-Infinity'), ['-inf', '-Infinity'], ['inf']],
  [bytes('x', 'a=b\n'), ['"a=b\\n"', 'hex 61 3d 62 0a', '613D620A', '[97, 61, 0x62, 10]', '"613d620a"'], ['"a=b"']],
  [
    bytes('x', '\xc3\xa9\0'),
    ['"é\\0"', '"\\u00e9\\u0000"', '"\\xc3\\xa9\\x00"', '0xc3 0xa9 0x00'],
    ['"é"', 'hex c3 a9'],
  ],
  [bytes('x', '3'), ['"3"', '3', 'hex 33'], ['"33"', '"3" "4"']],
  [bytes('x', ''), ['""', 'hex', '', '(empty)', '[]'], ['" "', 'hex 00', '"none"']],
])('%j may be written in several ways, and a near miss is wrong', (output, right, wrong) => {
  const marks = (values) => values.map((value) => [value, markOf([output], tagged(`x = ${value}`))]);
  expect(marks(right)).toEqual(right.map((value) => [value, 'correct']));
  expect(marks(wrong)).toEqual(wrong.map((value) => [value, 'wrong']));
});

test.each([
  ['correct', `Not ${tagged('read = 1')}, but\n${tagged('read = 2', 'a: b = 9007199254740993')}\nDone.`],
  ['correct', '<answer>\n```\n- **read**: 2\r\n- value: 9007199254740993\n```'],
  ['correct', tagged('a: b = 9007199254740993', 'read = 2')],
  ['correct', tagged('2', '9007199254740993')],
  ['correct', 'So:\n```json\n{ "read": 2, "a: b": 9007199254740993 }\n```'],
  ['correct', '[2, 9007199254740993]'],
  ['correct', '[{"name": "read", "value": 2}, {"name": "v", "value": "9007199254740993"}]'],
  ['correct', 'First i = 0.\nread = 7\nNo, wait:\nread = 2\na: b = 9007199254740993\nThat is all.'],
  ['wrong', tagged('a: b = 2', 'read = 9007199254740993')],
  ['wrong', tagged('read = 2')],
  ['wrong', tagged('read = 2', 'a: b = 9007199254740993', 'more = 0')],
  ['unreadable', `<think>${tagged('read = 2', 'a: b = 9007199254740993')}</think>I cannot tell.`],
  ['unreadable', ''],
])('%s: %j', (expected, text) => {
  expect(markOf([int('read', 2), int('a: b', '9007199254740993')], text)).toBe(expected);
});

test('a reply that was cut off counts only if its answer is whole', () => {
  expect(markOf([int('x', 12)], '<answer>\nx = 12', { isCutOff: true })).toBe('unreadable');
  expect(markOf([int('x', 12)], `${tagged('x = 12')} Becau`, { isCutOff: true })).toBe('correct');
});

test("a program's outputs go by name, and what it left alone need not be said", () => {
  const outputs = [
    bytes('stdout', '', { isOptional: true }),
    int('exit status', 0),
    bytes('file in', 'a', { isOptional: true }),
    bytes('file out', 'b'),
  ];
  const marked = (...lines) => markOf(outputs, tagged(...lines), { isProgram: true });
  expect(marked('file out = "b"', 'exit status = 0')).toBe('correct');
  expect(marked('stdout = ""', 'stderr = "?"', 'exit_code = 0', 'in = "a"', 'file "./out" = "b"')).toBe('correct');
  expect(marked('exit status = 0')).toBe('wrong');
  for (const extra of ['stdout = "b"', 'file in = "c"', 'file other = ""'])
    expect(marked('file out = "b"', 'exit status = 0', extra)).toBe('wrong');
});
