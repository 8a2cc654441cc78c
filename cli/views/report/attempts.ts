import type { Counts, Report } from '../../../jobs/report/schema.js';
import { listed } from '../../../jobs/report/wording/cells.js';
import { howManyScored, leftOutOf, notScored, type Reason, scopeNotes } from '../../../jobs/report/wording/scope.js';
import { count } from '../../../system/text.js';
import { oneLine } from '../lines.js';
import type { Section } from './render.js';

const ADVICE: Partial<Record<Reason, string>> = {
  incomplete: '--include-incomplete scores them as they are, and "translate-eval regrade RUN" grades them in full.',
  partlyAsked: '--include-incomplete scores those that were asked any.',
  otherVersion: '--all-versions includes them.',
  errored: '"translate-eval status RUN" says why.',
};

/** What the report is of, and all that it leaves out. */
export function headingSection(report: Report): Section {
  const { runs, otherRuns, options, entrants } = report;
  const { asOf, releasedFrom: from, releasedTo: to } = options;
  const released = `${from ? ` from ${from}` : ''}${to ? ` up to ${to}` : ''}`;
  const notes = [
    howManyScored(report),
    ...leftOutOf(report).map(({ reason, text }) => `${text} ${ADVICE[reason] ?? ''}`.trimEnd()),
    entrants.some(({ originals, variants }) => originals.scored === 0 && variants.scored > 0) &&
      'Variants stay out of the main tables. --on-variants puts them there, in place of the originals.',
    ...scopeNotes(report, (setting) => oneLine(setting, 60)),
    otherRuns > 0 && `The store has ${count(otherRuns, 'more run')}. Name those that you want, or give --all.`,
  ];
  return {
    title: `Report on ${listed(runs)}${asOf ? `, as of ${asOf}` : ''}${released && `, for corpora released${released}`}`,
    notes,
  };
}

/** Of those that have an attempt which is not scored. */
export function attemptsSection({ entrants }: Report): Section[] {
  const all = entrants
    .flatMap(({ name, originals, variants }): [string, Counts][] => [
      [name, originals],
      [`${name}, on variants`, variants],
    ])
    .filter(([, counts]) => notScored(counts) !== '');
  if (all.length === 0) return [];
  return [
    {
      title: 'Attempts that are not scored',
      header: ['entrant', 'scored', 'not scored'],
      rows: all.map(([name, counts]) => [name, String(counts.scored), notScored(counts)]),
      notes: [],
    },
  ];
}
