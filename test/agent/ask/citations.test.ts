import { expect, test } from 'vitest';
import { citationsIn } from '../../../agent/ask/citations.js';

const lines = Array.from({ length: 50 }, (_, index) => `line ${index + 1}\n`).join('');
const files = { 'c/a.c': lines, 'c/both.c': lines, 'probes/both.c': lines, 'c/t.def': lines, 'src/é/lib.rs': lines };
const cited = (text, read = []) =>
  citationsIn(text, files, read)
    .map(({ path, from, to, problem }) => problem ?? `${path} ${from}-${to}`)
    .join(', ');

test.each([
  ['See c/a.c:3.', 'c/a.c 3-3'],
  ['(`a.c:3-5`), **./c/a.c:3–5** and `a.c`:3 — 2 more', 'c/a.c 3-5, c/a.c 3-5, c/a.c 3-3'],
  ['[it](c/a.c#L3-L5) a.c:L7 a.c:3..5 a.c:3‑5', 'c/a.c 3-5, c/a.c 7-7, c/a.c 3-5, c/a.c 3-5'],
  ['`a.c` (lines 3 to 5); a.c, line 7; lines 8 and 9 of `c/a.c`', 'c/a.c 3-5, c/a.c 7-7, c/a.c 8-8, c/a.c 9-9'],
  ['a.c:3,5-6, 9 and 99.', 'c/a.c 3-3, c/a.c 5-6, c/a.c 9-9, no-such-line'],
  ['a.c:3, 40 times; a.c:4, 32-bit; a.c:5, 1.5 s', 'c/a.c 3-3, c/a.c 4-4, c/a.c 5-5'],
  ['é/lib.rs:12:9 t.def:50', 'src/é/lib.rs 12-12, c/t.def 50-50'],
  ['a.c:0 a.c:51 a.c:49-51 a.c:5-3 a.c:99999999999999999999999', Array(5).fill('no-such-line').join(', ')],
  ['b.c:1 src/a.c:1 ../c/a.c:1 xa.c:1 README.md:1', Array(5).fill('no-such-file').join(', ')],
  ['both.c:1 probes/both.c:1', 'ambiguous-file, probes/both.c 1-1'],
  ['example.com:80, 12:30, x ? s.len:0, a.c: 3 functions, and a.c alone', ''],
])('%s cites %s', (text, expected) => {
  expect(cited(text)).toBe(expected);
});

test('a bare name that several files have means the one that was read', () => {
  expect(cited('both.c:1', ['c/both.c'])).toBe('c/both.c 1-1');
  expect(cited('both.c:1', ['c/both.c', 'probes/both.c'])).toBe('ambiguous-file');
});

test('a citation knows its place in the text, and only a true one quotes lines', () => {
  const text = '🦀 `a.c:2-3,51` and a.c:1-50';
  const found = citationsIn(text, files, []);
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(['a.c:2-3', '51', 'a.c:1-50']);
  expect(found.map(({ quote }) => quote.length)).toEqual([2, 0, 20]);
  expect(found[0].quote).toEqual(['line 2', 'line 3']);
});
