import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseJson } from '../../system/json-text.js';
import { holds } from '../support/properties.js';

const parse = (text, schema = z.unknown()) => parseJson(text, schema, 'a.json');

test('a slip is reported on its line', () =>
  holds(fc.jsonValue(), fc.nat(), fc.constantFrom('NaN', '// why', "'a'"), (value, place, slip) => {
    const lines = JSON.stringify([value], null, 1).split('\n');
    const before = place % lines.length;
    expect(() => parse(lines.toSpliced(before, 0, slip).join('\n'))).toThrow(`a.json:${before + 1}: it is not JSON`);
  }));

test('a wrong value is reported with its line and key', () => {
  const schema = z.object({ argv: z.array(z.string('must be a string')) });
  expect(() => parse('{\n"argv": [\n"a",\nnull]}', schema)).toThrow('a.json:4: argv.1 must be a string.');
});

test('brackets may nest 100 deep, and those in strings do not count', () => {
  const nested = (depth) => `${'['.repeat(depth)}"\\"[["${']'.repeat(depth)}`;
  expect(parse(nested(100)).flat(100)).toEqual(['"[[']);
  expect(() => parse(nested(101))).toThrow('a.json:1: this nests deeper than the limit of 100 levels');
});

test('a string may have millions of escapes', () => {
  expect(parse(JSON.stringify('a\n'.repeat(5e6)))).toHaveLength(1e7);
});
