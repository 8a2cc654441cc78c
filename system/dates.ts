import { z } from 'zod';
import type { Problem } from './errors.js';

export type Precision = 'day' | 'month' | 'year';

/** `date` is YYYY-MM-DD, or as much of that as was written. `instant` is set where a time was. */
export type Dated = { date: string; instant?: string };

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?(?: ?([ap])\.?m\.?)?/;
const ZONE = / ?(?:z|utc|gmt|(?:utc|gmt)?([-+]\d\d):?(\d\d)?)$/;

const LONGEST = 100;

const FORMS: Record<Precision, string> = {
  day: 'YYYY-MM-DD',
  month: 'YYYY-MM or YYYY-MM-DD',
  year: 'YYYY, YYYY-MM or YYYY-MM-DD',
};

/** Reads a date in any spelling that has one meaning. A time without a zone is in UTC. */
export function parseDate(text: string, coarsest: Precision = 'day'): Dated | Problem {
  const wrong = { problem: `must be a date, such as ${FORMS[coarsest]}` };
  if (text.length > LONGEST) return wrong;
  const written = text.trim().toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const time = TIME.exec(written);
  const zone = time && ZONE.exec(written);
  const readings = readingsOf(written.slice(0, zone?.index).replace(TIME, '')).filter(exists);
  const [date, other] = new Set(readings);
  if (other) return { problem: `could be ${date} or ${other}. Write the one that you mean` };
  if (!date || date.length < { day: 10, month: 7, year: 4 }[coarsest]) return wrong;
  if (!time) return { date };
  const instant = `${date}T${clockOf(time)}${zone?.[1] ? `${zone[1]}:${zone[2] ?? '00'}` : 'Z'}`;
  if (!z.iso.datetime({ offset: true }).safeParse(instant).success) return wrong;
  return { date, instant: new Date(instant).toISOString() };
}

/** A year has four digits, so only the day and the month can be taken for each other. */
function readingsOf(written: string): string[] {
  const parts = written
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3')
    .replace(/(?<=\d)(st|nd|rd|th)\b( of\b)?/, '')
    .split(/[-/., ]+/);
  const isYear = (part = ''): boolean => /^\d{4}$/.test(part);
  const isYearFirst = isYear(parts[0]);
  const year = isYearFirst ? parts.shift() : parts.pop();
  if (!isYear(year)) return [];
  const orders = isYearFirst && parts.every((part) => /^\d/.test(part)) ? [parts] : [parts, parts.toReversed()];
  return orders.map((order) =>
    [year, ...order.map((part, index) => (index === 0 ? monthOf(part) : part).padStart(2, '0'))].join('-'),
  );
}

function monthOf(part: string): string {
  return /^[a-z]{3}/.test(part) ? String(MONTHS.findIndex((name) => name.startsWith(part)) + 1) : part;
}

function exists(date: string): boolean {
  return [date, `${date}-01`, `${date}-01-01`].some((day) => z.iso.date().safeParse(day).success);
}

function clockOf([, hours, minutes, seconds = '00', fraction = '', half]: RegExpExecArray): string {
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : hours;
  return `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction}`;
}
