import { expect, test } from 'vitest';
import { blankingNames, withoutSignature } from '../../../jobs/arena/anonymous.js';

test.each([
  ['I am GPT 5, or gpt5.', 'I am [model], or [model].'],
  ['// by gpt-5-mini', '// by [model]'],
  ['acme/Owl-2.5 is owl_2.5', '[model] is [model]'],
  ['gpt-50 and egpt-5 are others', 'gpt-50 and egpt-5 are others'],
  ['llama.c:3 is in the source', 'llama.c:3 is in the source'],
])('%j is shown as %j', (written, shown) => {
  expect(blankingNames(['gpt-5', 'gpt-5-mini', 'acme/owl-2.5', 'llama', '+'], 'c/llama.c')(written)).toBe(shown);
});

test("a translation's comments lose the name, and its code is left alone", () => {
  const rust = '/* By\nFast */ let fast = 1; // fast wrote this\nfast';
  expect(withoutSignature(rust, blankingNames(['fast'], ''))).toBe(
    '/* By\n[model] */ let fast = 1; // [model] wrote this\nfast',
  );
});
