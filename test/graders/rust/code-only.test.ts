import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOnly } from '../../../graders/rust/code-only.js';
import { holds, textOf } from '../../support/properties.js';

test('comments, strings and characters become spaces, whatever they hold, and the code stays', () => {
  const inside = textOf('a', '"', "'", '\\', '//', '\r', '\u2028');
  const notCode = fc.oneof(
    inside.map((text) => `//${text}\n`),
    inside.map((text) => `/* /* ${text} */ \n */`),
    inside.map((text) => JSON.stringify(text)),
    inside.map((text) => `br#"${text}"#`),
    fc.constantFrom(`'"'`, `'\\''`, `'\\u{41}'`),
  );
  const code = fc.constantFrom(' unsafe ', " &'a b ", ' a / b ', '\r\n');
  return holds(fc.array(fc.tuple(code, notCode)), (pairs) => {
    const blanked = pairs.map(([code, other]) => code + other.replace(/[^\n]/g, ' '));
    expect(codeOnly(pairs.flat().join(''))).toBe(blanked.join(''));
  });
});
