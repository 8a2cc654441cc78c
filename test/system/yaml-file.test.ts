import { truncateSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { z } from 'zod';
import { readYamlFile } from '../../system/yaml-file.js';
import { folderWith } from '../support/files.js';
import { holds, textOf } from '../support/properties.js';
import { SAVINGS } from '../support/savings.js';

const folder = folderWith();
const path = `${folder}/a.yaml`;

function read(content) {
  writeFileSync(path, content);
  return readYamlFile(path, z.unknown());
}

const nested = (depth, inside = 'x') => '['.repeat(depth) + inside + ']'.repeat(depth);
const lines = (length, lineAt) => Array.from({ length }, (_, index) => lineAt(index)).join('\n');

test('what was written is read back, however it was saved', () => {
  const text = textOf('a', 'é', '1', ' ', '\n', ': ', '#', '"', ',');
  const data = fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.oneof(text, fc.array(text, { maxLength: 3 })));
  return holds(data, fc.constantFrom(...SAVINGS), async (data, [, save]) => {
    expect(await read(save(`# A comment\n${stringify(data)}`))).toEqual(data);
  });
});

test('any text is read, or refused as bad input with the name of its file', () =>
  holds(
    textOf('a', '1', ': ', '\n', '  ', '- ', ',', '[', ']', '{', '}', '&a ', '*a', '<<: ', '"', '? ', '!'),
    (text) => read(text).catch((error) => expect(`${error.name}: ${error.message}`).toContain(`InputError: ${path}:`)),
  ));

test('a file at the limits is read', async () => {
  expect(JSON.stringify(await read(nested(100)))).toBe(nested(100, '"x"'));
  expect(await read(`- &a x\n${lines(1000, () => '- *a')}`)).toHaveLength(1001);
});

test.each([
  ['Latin-1', Buffer.from('a: 1\nb: é', 'latin1'), ':2: this is not UTF-8'],
  ['UTF-16 without its mark', Buffer.from('a: 1', 'utf16le'), ':1: this is not UTF-8'],
  ['a no-break space after a key', 'a: 1\nb:\u00a02\nc: 3', ':2: this line has a no-break space'],
  ['no-break spaces as indentation', 'a:\n\u00a0\u00a0b: 2', ':2: this line has a no-break space'],
  ['a Markdown fence', '```yaml\na: 1\n```', ':1: this is a Markdown fence'],
  ['deep brackets', `a: 1\nb: ${nested(100_000)}`, ':2: this nests deeper than the limit of 100 levels'],
  ['deep lists', '- '.repeat(100_000), ':1: this nests deeper than the limit of 100 levels'],
  ['too many aliases', `- &a x\n${lines(1001, () => '- *a')}`, ':1002: the file has more than the limit of 1,000'],
  ['an alias inside its anchor', 'a: 1\nb: &b [*b]', ':2: *b is inside what it stands for'],
  ['an alias without an anchor', 'files: *.c', ':1: no &.c comes before this *.c'],
  [
    'aliases that multiply',
    `- &a0 x\n${lines(60, (index) => `- &a${index + 1} [*a${index}, *a${index}]`)}`,
    ':21: with any aliases written out, this is beyond the limit of 1 MiB',
  ],
  [
    'aliases that nest',
    `- &a ${nested(60)}\n- ${nested(60, '*a')}`,
    ':2: with any aliases written out, this is beyond the limit of 100 levels',
  ],
])('a file with %s is refused with the cause', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(path + message);
});

test('a file that is too large, or no file, is refused unread', async () => {
  writeFileSync(path, '');
  truncateSync(path, 2 ** 33);
  await expect(readYamlFile(path, z.unknown())).rejects.toThrow('the limit is 1 MiB');
  await expect(readYamlFile(folder, z.unknown())).rejects.toThrow('it is a folder');
});
