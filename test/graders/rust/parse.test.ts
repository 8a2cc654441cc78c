import { expect, test } from 'vitest';
import { parseRust } from '../../../graders/rust/parse.js';

test.each([
  'g(&raw)',
  'g(&raw[1..], &&raw.a)',
  'g(&raw(1))',
  'a & raw',
  'a as u8 <= b',
  'a as *mut core::ffi::c_void <= b',
  'g(&raw const a, &raw mut b)',
])('%s parses, and keeps its spelling', (expression) => {
  const root = parseRust(`fn f() { ${expression} }`);
  expect(root.hasError).toBe(false);
  expect(root.descendantsOfType('block')[0].text).toBe(`{ ${expression} }`);
});
