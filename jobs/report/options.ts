import { z } from 'zod';
import { InputError } from '../../system/errors.js';
import type { Axis, Report } from './schema.js';

export type ReportOptions = {
  /** A day, which counts to its end in UTC, or a time with its zone. */
  asOf?: string;
  /** These two may also be a month or a year. Both ends are included. */
  releasedFrom?: string;
  releasedTo?: string;
  includeIncomplete?: boolean;
  allVersions?: boolean;
  /** Only the corpora at which every entrant has a scored attempt. */
  common?: boolean;
  /** Variants stand in for their originals, which are left out. */
  onVariants?: boolean;
  /** An attempt that the judge flagged scores 0 everywhere. */
  withoutFlagged?: boolean;
  curve?: Axis;
  horizon?: number;
  k?: number[];
  /** By the name of a model or an entrant, in place of what the attempts recorded. */
  cutoffs?: [name: string, cutoff: string][];
  compare?: [string, string];
  /** Only the attempts at the corpus or variant of this name. Entrants keep the names that they have among all. */
  corpus?: string;
};

/** Checks the dates, and fills in the defaults. */
export function settle(options: ReportOptions): Report['options'] {
  const { asOf, releasedFrom = null, releasedTo = null, cutoffs = [] } = options;
  for (const date of [releasedFrom, releasedTo, ...cutoffs.map(([, cutoff]) => cutoff)]) {
    if (date !== null && ![date, `${date}-01`, `${date}-01-01`].some(isDay)) {
      throw new InputError(`"${date}" is no date. Write it as YYYY-MM-DD, YYYY-MM or YYYY.`);
    }
  }
  if (releasedFrom !== null && releasedTo !== null && !isUpTo(releasedFrom, releasedTo)) {
    throw new InputError(`The window ends in ${releasedTo}, before it begins in ${releasedFrom}.`);
  }
  return {
    asOf: asOf === undefined ? null : instantOf(asOf),
    releasedFrom,
    releasedTo,
    includeIncomplete: options.includeIncomplete ?? false,
    allVersions: options.allVersions ?? false,
    common: options.common ?? false,
    onVariants: options.onVariants ?? false,
    withoutFlagged: options.withoutFlagged ?? false,
    curve: options.curve ?? 'tokens',
    horizon: options.horizon ?? null,
  };
}

/** Whether a day is within or before a day, month or year. */
export function isUpTo(day: string, end: string): boolean {
  return day.slice(0, end.length) <= end;
}

function instantOf(text: string): string {
  if (isDay(text)) return `${text}T23:59:59.999Z`;
  const withSeconds = text.replace(/(T\d\d:\d\d)(?!:)/, '$1:00');
  if (z.iso.datetime({ offset: true }).safeParse(withSeconds).success) return new Date(text).toISOString();
  throw new InputError(`"${text}" is no day or time. Write it as YYYY-MM-DD, or like 2026-03-01T14:30Z.`);
}

function isDay(text: string): boolean {
  return z.iso.date().safeParse(text).success;
}
