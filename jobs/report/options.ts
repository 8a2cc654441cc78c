import { type Dated, type Precision, parseDate } from '../../system/dates.js';
import { InputError } from '../../system/errors.js';
import type { Axis, Report } from './schema.js';

export type ReportOptions = {
  /** A day, which counts to its end in UTC, or a time, which is in UTC unless it has a zone. */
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
  const { asOf } = options;
  const [releasedFrom = null, releasedTo = null] = [options.releasedFrom, options.releasedTo].map((text) =>
    text === undefined ? null : dateOf(text, 'year').date,
  );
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
  const { date, instant } = dateOf(text, 'day');
  return instant ?? `${date}T23:59:59.999Z`;
}

export function dateOf(text: string, coarsest: Precision): Dated {
  const parsed = parseDate(text, coarsest);
  if ('problem' in parsed) throw new InputError(`"${text}" ${parsed.problem}.`);
  return parsed;
}
