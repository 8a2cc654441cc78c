import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromPython } from '../../../authoring/import/python-regex.js';
import { holds } from '../../support/properties.js';

// Each is a pattern, a text in which Python's re.search finds it, and one in which it does not.
test.each([
  ['\\d+', 'a 42 b', 'a b'],
  ['^ok$', 'ok\n', 'ok\n\n'],
  ['\\Aok\\Z', 'ok', 'ok\n'],
  ['a.b', 'a\rb', 'a\nb'],
  ['(?s)a.b', 'a\nb', 'ab'],
  ['(?s:a.)b.', 'a\nb-', 'a\nb\n'],
  ['(?im)^B$', 'a\nb\nc', 'a\rb\rc'],
  ['(?x) a \\  b  # why\n [ ]', 'a b ', 'ab '],
  ['(?P<n>\\w)(?#again)(?P=n)\\1', 'ééé', 'ééa'],
  ['(?a)^\\w\\b', 'aé', 'é'],
  ['^a{,2}b{x}$', 'b{x}', 'aaab{x}'],
  ['[]a-c\\-][^\\W\\d]', ']z', ']1'],
  ['\\:\\ \\_\\101\\x42\\a', ': _AB\x07', ': _ABa'],
])('%s means what it does in Python', (pattern, found, notFound) => {
  expect([found, notFound].map((text) => fromPython(pattern).test(text))).toEqual([true, false]);
});

test.each([
  ['(a', 'unterminated group'],
  ['[a', 'unterminated character class'],
  ['a\\', '\\ is not supported'],
  ['\\q', '\\q is not supported'],
  ['(?>a)', '(?> is not supported'],
  ['a(?i:b)', '(?i: is not supported'],
])('%s is refused', (pattern, cause) => {
  expect(() => fromPython(pattern)).toThrow(cause);
});

test("what Python's re.escape makes of a text finds that text and no shorter one", () =>
  holds(fc.string({ unit: 'binary-ascii', minLength: 1 }), fc.constantFrom('', '(?x)'), (text, flags) => {
    const regex = fromPython(`${flags}\\A${text.replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, '\\$&')}\\Z`);
    expect([regex.test(text), regex.test(text.slice(1))]).toEqual([true, false]);
  }));
