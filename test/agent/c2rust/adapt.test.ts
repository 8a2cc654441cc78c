import { expect, test } from 'vitest';
import { adapt } from '../../../agent/c2rust/adapt.js';

test('arithmetic beside a cast that is compared with <= wraps too, and a string that looks like it is kept', () => {
  expect(adapt('fn f() { if a + b as i32 <= c * d { g(b"a as b <= c + d"); } }')).toBe(
    'fn f() { if crate::support::add(a, b as i32) <= crate::support::mul(c, d) { g(b"a as b <= c + d"); } }',
  );
});
