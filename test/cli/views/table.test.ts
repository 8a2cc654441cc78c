import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OPERATORS } from '../../../authoring/mutate/recipe.js';
import { table } from '../../../cli/views/table.js';
import { nameSuffix } from '../../../corpora/variant.js';

const linesOf = (names: string[], width: number) =>
  table(
    names.map((name) => [name]),
    { shrink: [0], width },
  ).split('\n');

test('a long name loses its middle, and the other columns stay in line', () => {
  const rows = [
    ['provider/large-model-v2', '7'],
    ['small', '12'],
  ];
  expect(table(rows, { right: [1], shrink: [0], width: 16 })).toBe('provid…el-v2   7\nsmall         12');
});

test('variants that differ only in the middle are told apart within the width', () => {
  const recipes = [
    ...OPERATORS.map((each) => [each]),
    ['for-to-while', 'rename-random'],
    ['for-to-while', 'unfold-constants', 'rename-random'],
  ];
  const names = ['wringer', 'larder'].flatMap((corpus) =>
    recipes.flatMap((operators) => [1, 2].map((seed) => corpus + nameSuffix({ operators, seed }))),
  );
  const lines = linesOf(names, 18);
  expect(new Set(lines).size).toBe(names.length);
  expect(Math.max(...lines.map(({ length }) => length))).toBe(18);
});

test('cells look alike only if they are the same', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b'), maxLength: 6 }).map((middle) => `corpus.${middle}.seed1`);
  const property = fc.property(fc.array(name, { minLength: 1 }), fc.integer({ min: 1, max: 20 }), (names, width) => {
    const lines = linesOf(names, width);
    expect(lines.map((line) => lines.indexOf(line))).toEqual(names.map((each) => names.indexOf(each)));
  });
  fc.assert(property, { seed: 1 });
});
