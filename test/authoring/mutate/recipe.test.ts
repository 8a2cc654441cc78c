import { expect, test } from 'vitest';
import { parseOperators } from '../../../authoring/mutate/recipe.js';

test('every spelling of a recipe gives the same operators', () => {
  const operators = ['for-to-while', 'unfold-constants', 'rename-random', 'strip-comments'];
  expect(parseOperators('strip-comments+loops-constants-names')).toEqual(operators);
  expect(parseOperators(['rename-random, strip-comments', 'unfold-constants', 'for-to-while+rename-random'])).toEqual(
    operators,
  );
});

test.each([
  ['rename', /no operator "rename". The nearest is "rename-/],
  ['for-to-while+', /no operator ""/],
  [[], /needs an operator/],
  ['conditions-constants-names+rename-random', /both rename-sequential and rename-random/],
])('%j is no recipe', (spelling, message) => {
  expect(() => parseOperators(spelling)).toThrow(message);
});
