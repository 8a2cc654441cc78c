import { expect, test } from 'vitest';
import { readVectors } from '../../../authoring/import/vectors.js';
import { folderWith } from '../../support/files.js';

const PLAIN = { argv: ['10'], stdin: 'in\r\n', rc: 3, stdout: { pattern: 'out\n', is_regex: false } };

test('a vector means the same however it was saved', () => {
  const vectors = readVectors(
    folderWith({
      'a.json': JSON.stringify(PLAIN),
      'b.JSON': `\ufeff${JSON.stringify(PLAIN, null, 2).replaceAll('\n', '\r\n')}`,
      'c.json': JSON.stringify({ ...PLAIN, argv: [10], rc: '3', stdout: { pattern: 'out\n', is_regex: 'False' } }),
      'd.json': JSON.stringify({ ...PLAIN, stdout: 'out\n', stderr: null, env: {}, has_ub: false, note: 'why' }),
      'e/cando_vector.json': JSON.stringify(PLAIN),
      'f/Cando_Vector.JSON': JSON.stringify({ ARGV: ['10'], StdIn: 'in\r\n', RC: 3, Stdout: { Pattern: 'out\n' } }),
      'g.json': Buffer.from(`\ufeff${JSON.stringify(PLAIN)}`, 'utf16le'),
      '._a.json': '\0',
      'README.md': '',
    }),
  );
  const meaning = { argv: ['10'], stdin: 'in\r\n', rc: 3, stdout: { text: 'out\n' }, stderr: { text: '' } };
  expect(vectors).toEqual(
    ['a.json', 'b.JSON', 'c.json', 'd.json', 'e', 'f', 'g.json'].map((name) => ({ name, ...meaning })),
  );
});

test('a vector that no probe can stand for is skipped with the reason', () => {
  const files = { 'a.json': '{"has_ub": "overflow", "rc": "any"}', 'b.json': '{"env": {"A": "1"}}', 'c/setup': '' };
  expect(readVectors(folderWith(files))).toEqual([
    { name: 'a.json', reason: 'it has undefined behaviour (overflow)' },
    { name: 'b.json', reason: expect.stringContaining('environment') },
    { name: 'c', reason: expect.stringContaining('setup script') },
  ]);
});

test.each([
  ['{"argv": ["a",]}', 'it is not JSON'],
  [Buffer.from('{"stdin": "é"}', 'latin1'), 'this is not UTF-8'],
  ['[{}]', 'it must be one JSON object'],
  ['{"argv": "a b"}', 'argv must be a list of strings'],
  ['{"argv": ["a", 1.50]}', 'argv.1 must be a string'],
  ['{"argv": ["\\u0000"]}', 'argv.0 holds a NUL'],
  ['{"rc": 256}', 'rc must be a whole number from 0 to 255'],
  ['{"rc": 1, "RC": 2}', 'RC is "rc" again'],
  ['{"stderr": {"pattern": "(", "is_regex": true}}', 'stderr has a regex that cannot be used: unterminated group'],
])('%s is refused with its file, its line and the cause', (content, cause) => {
  const folder = folderWith({ 'bad.json': content, 'good.json': '{}' });
  expect(() => readVectors(folder)).toThrow(`${folder}/bad.json:1: ${cause}`);
});
