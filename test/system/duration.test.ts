import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDuration } from '../../system/duration.js';
import { holds, textOf } from '../support/properties.js';

test.each([
  ['90', 90],
  ['500ms', 0.5],
  ['45 min', 2700],
  ['45 minutes', 2700],
  ['30 seconds', 30],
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

test('a duration is the sum of its parts, however their units are spelled', () => {
  const units = { 86400: ['d', ' days'], 3600: ['H', ' hr', ' hours'], 60: ['m', 'min', ' Minutes'], 1: ['s', ' sec'] };
  const spellings = Object.entries(units).flatMap(([seconds, names]) => names.map((name) => ({ name, seconds })));
  const parts = fc.array(fc.tuple(fc.nat(999), fc.constantFrom(...spellings)), { minLength: 1, maxLength: 4 });
  return holds(parts, fc.constantFrom('', ' '), (parts, gap) => {
    const text = parts.map(([amount, { name }]) => amount + name).join(gap);
    expect(parseDuration(text)).toBe(parts.reduce((total, [amount, { seconds }]) => total + amount * seconds, 0));
  });
});

test('any text is a finite time or none', () =>
  holds(textOf('1', '9'.repeat(200), '.', ' ', '-', 'h', 'm', 's', 'e'), (text) => {
    expect(parseDuration(text) ?? 0).toSatisfy((seconds) => seconds >= 0 && Number.isFinite(seconds));
  }));
