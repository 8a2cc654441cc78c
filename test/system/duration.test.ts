import { expect, test } from 'vitest';
import { parseDuration } from '../../system/duration.js';

test.each([
  ['90', 90],
  ['500ms', 0.5],
  ['45 min', 2700],
  ['1.5H', 5400],
  ['1h30m', 5400],
  ['2 days', 172_800],
  ['', undefined],
  ['-1s', undefined],
  ['1h30', undefined],
  ['3 months', undefined],
])('"%s" is %s seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});
