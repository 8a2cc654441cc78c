import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDate } from '../../system/dates.js';
import { holds, textOf } from '../support/properties.js';

const instants = fc.date({ min: new Date('1970-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
const spelled = (instant, locale, options) => instant.toLocaleDateString(locale, { timeZone: 'UTC', ...options });

test('a day is read from each spelling that names its month or starts with its year', () =>
  holds(instants, (instant) => {
    const day = instant.toISOString().slice(0, 10);
    const spellings = [
      ...['-', '/', '.', ''].map((mark) => day.replaceAll('-', mark)),
      spelled(instant, 'en-US', { dateStyle: 'full' }),
      spelled(instant, 'en-GB', { dateStyle: 'medium' }).toUpperCase(),
      instant.toUTCString(),
    ];
    expect(spellings.map((text) => parseDate(text).date)).toEqual(spellings.map(() => day));
  }));

test('a day with its year last is read only where day and month cannot be taken for each other', () =>
  holds(instants, fc.constantFrom('en-US', 'en-GB', 'de-DE'), (instant, locale) => {
    const [date, day] = [instant.toISOString().slice(0, 10), instant.getUTCDate()];
    const isClear = day > 12 || day === instant.getUTCMonth() + 1;
    expect(parseDate(spelled(instant, locale))).toEqual(
      isClear ? { date } : { problem: expect.stringContaining(date) },
    );
  }));

test('a time is the instant that it is in its zone', () =>
  holds(instants, fc.constantFrom('Z', '+05:30', '-08:00'), (instant, zone) => {
    const text = instant.toISOString().replace('Z', zone);
    expect(parseDate(text)).toEqual({ date: text.slice(0, 10), instant: new Date(text).toISOString() });
  }));

test('any text is a date that exists, or a problem', () =>
  holds(fc.oneof(textOf('2024', '02', '30', '-', ' ', 'may', 'T', ':', 'z'), fc.string()), (text) => {
    const { date, problem } = parseDate(text, 'year');
    if (date) expect(new Date(date).toISOString()).toContain(date);
    else expect(problem).toMatch(/^must be a date|^could be/);
  }));

test.each([
  ['09/2024', 'month', { date: '2024-09' }],
  ['2024', 'year', { date: '2024' }],
  ['3rd of May 2024 at 2:30 pm', 'day', { date: '2024-05-03', instant: '2024-05-03T14:30:00.000Z' }],
])('%s is read, to the %s', (text, coarsest, dated) => {
  expect(parseDate(text, coarsest)).toEqual(dated);
});

test.each(['2024-09', '2023-02-29', '1/2/24', '2024-13-01', '2024-01-02 25:00', '45000', ''])(
  '"%s" is no day',
  (text) => {
    expect(parseDate(text)).toEqual({ problem: 'must be a date, such as YYYY-MM-DD' });
  },
);
