import { isPredictor } from '../../../jobs/report/entrants.js';
import type { Counts, Report } from '../../../jobs/report/schema.js';
import { groupBy, sum } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import { oneLine } from '../lines.js';
import { listed } from './cells.js';
import type { Section } from './render.js';

type Entrant = Report['entrants'][number];

const UNSCORED: Record<Exclude<keyof Counts, 'scored'>, string> = {
  errored: 'errored',
  cancelled: 'cancelled',
  unfinished: 'unfinished',
  incomplete: 'incomplete',
  otherVersion: 'of another version',
};

/** What the report is of, and all that it leaves out. */
export function headingSection(report: Report): Section {
  const { runs, otherRuns, options, outside, changedCorpora, entrants } = report;
  const total = (kind: keyof Counts, some = entrants): number =>
    sum(some.map((each) => each.originals[kind] + each.variants[kind]));
  const partlyAsked = total('incomplete', entrants.filter(isPredictor));
  const all = sum(entrants.flatMap(({ originals, variants }) => [originals, variants].flatMap(Object.values)));
  const { asOf, releasedFrom: from, releasedTo: to } = options;
  const released = `${from ? ` from ${from}` : ''}${to ? ` up to ${to}` : ''}`;
  const leftOut = (amount: number, why: string): string | false =>
    amount > 0 && `Left out: ${count(amount, 'attempt')} ${why}`;
  const notes = [
    `${total('scored').toLocaleString('en-US')} of ${count(all, 'attempt')} scored${total('scored') > 0 ? '.' : ', so there are no scores to show.'}`,
    leftOut(
      total('incomplete') - partlyAsked,
      'graded on fewer inputs than the corpus asks for, as with --inputs. ' +
        '--include-incomplete scores them as they are, and "translate-eval regrade RUN" grades them in full.',
    ),
    leftOut(partlyAsked, 'not asked every question. --include-incomplete scores those that were asked any.'),
    leftOut(
      total('otherVersion'),
      `on another version of ${listed(changedCorpora)} than the one graded last. --all-versions includes them.`,
    ),
    leftOut(
      total('errored'),
      'that ended in an error of the evaluator or the endpoint, and not of the model. "translate-eval status RUN" says why.',
    ),
    leftOut(total('cancelled'), 'cancelled before a verdict.'),
    leftOut(total('unfinished'), `with no verdict ${asOf ? 'by then' : 'yet'}.`),
    leftOut(outside.plannedLater, 'planned after that time.'),
    leftOut(outside.notInWindow, 'on corpora released outside the window.'),
    leftOut(outside.onOriginals, 'on originals.'),
    leftOut(outside.notCommon, 'on corpora that not every entrant has.'),
    options.includeIncomplete && 'Incomplete grades are included, so a solve may rest on few inputs.',
    options.allVersions && changedCorpora.length > 0 && `Versions of ${listed(changedCorpora)} are mixed.`,
    options.onVariants && 'The scores are on variants. All those of one corpus count as repeats of it.',
    entrants.some(({ originals, variants }) => originals.scored === 0 && variants.scored > 0) &&
      'Variants stay out of the main tables. --on-variants puts them there, in place of the originals.',
    options.withoutFlagged && 'Attempts that the judge flagged score 0.',
    ...[...groupBy(entrants, ({ agent, model }) => `${agent}\n${model}`).values()].map(differingSettings),
    ...entrants.map(
      ({ name, servers }) => servers > 1 && `${name} was served from ${servers} base URLs, which are pooled.`,
    ),
    entrants.some(({ agent }) => agent === 'replay') && "A replay is a recording, and no model's result.",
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

/** `3 errored, 1 cancelled`. */
function notScored(counts: Counts): string {
  const kinds = Object.entries(UNSCORED).filter(([kind]) => counts[kind as keyof Counts] > 0);
  return kinds.map(([kind, name]) => `${counts[kind as keyof Counts]} ${name}`).join(', ');
}

function differingSettings(namesakes: Entrant[]): string | false {
  if (namesakes.length === 1) return false;
  const keys = [...new Set(namesakes.flatMap(({ settings }) => Object.keys(settings)))];
  const differing = keys.filter((key) => new Set(namesakes.map(({ settings }) => settings[key])).size > 1);
  const describe = ({ name, settings }: Entrant): string =>
    `${name} has ${differing.map((key) => `${key} ${oneLine(settings[key] ?? 'unset', 60)}`).join(', ')}`;
  return `Different settings are kept apart: ${namesakes.map(describe).join('; ')}.`;
}
