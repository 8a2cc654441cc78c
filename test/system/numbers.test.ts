import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNumber } from '../../system/numbers.js';
import { holds } from '../support/properties.js';

const formats = ['en-US', 'de-DE', 'fr-FR', 'de-CH'].map((locale) => new Intl.NumberFormat(locale));

test("an amount in any country's spelling is read, unless it has two meanings, which are then named", () =>
  holds(fc.nat(), fc.constantFrom(1, 100, 1e6), fc.constantFrom(...formats), (digits, divisor, format) => {
    const amount = divisor === 1e6 ? digits % divisor : digits / divisor;
    const text = format.format(amount);
    const hasTwoMeanings = /^\d{1,3}\.\d{3}$/.test(text);
    const problem = expect.stringContaining(`could be ${amount} or`);
    expect(parseNumber(text, 'amount')).toEqual(hasTwoMeanings ? { problem } : amount);
  }));

test('a rate is read as JavaScript writes it', () =>
  holds(fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }), (rate) => {
    expect(parseNumber(String(rate), 'rate')).toBe(rate);
  }));

test.each([
  ['1_000', 'amount', 1000],
  ['1,250', 'amount', 1250],
  ['1.250', 'amount', { problem: 'could be 1250 or 1.25. Write the one that you mean' }],
  ['1.125', 'amount', { problem: 'could be 1125 or 1.1250. Write the one that you mean' }],
  ['1.250', 'rate', 1.25],
  ['1,250', 'rate', { problem: 'could be 1250 or 1.25. Write the one that you mean' }],
  ['0,125', 'rate', 0.125],
  ...['', '1000,000', '1,00,0', '0x10', 'Infinity', '5k'].map((text) => [text, 'amount', Number.NaN]),
])('"%s" as %s is %j', (text, scale, meaning) => {
  expect(parseNumber(text, scale)).toEqual(meaning);
});
