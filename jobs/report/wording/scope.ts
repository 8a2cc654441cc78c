import { groupBy, sum } from '../../../system/collections.js';
import { whole } from '../../../system/figures.js';
import { count } from '../../../system/text.js';
import type { Counts, Report } from '../schema.js';
import { listed, type Notes } from './cells.js';
import { isPredictor } from './entrants.js';

export type Reason = Exclude<keyof Counts, 'scored'> | 'partlyAsked' | keyof Report['outside'];

type Entrant = Report['entrants'][number];

const UNSCORED: Record<Exclude<keyof Counts, 'scored'>, string> = {
  errored: 'errored',
  cancelled: 'cancelled',
  unfinished: 'unfinished',
  incomplete: 'incomplete',
  otherVersion: 'of another version',
};

export function howManyScored({ entrants }: Report): string {
  const all = sum(entrants.flatMap(({ originals, variants }) => [originals, variants].flatMap(Object.values)));
  const scored = totalOf(entrants, 'scored');
  return `${whole(scored)} of ${count(all, 'attempt')} scored${scored > 0 ? '.' : ', so there are no scores to show.'}`;
}

/** A sentence for each reason for which attempts are in no figure. */
export function leftOutOf({ options, outside, changedCorpora, entrants }: Report): { reason: Reason; text: string }[] {
  const total = (kind: keyof Counts): number => totalOf(entrants, kind);
  const partlyAsked = totalOf(entrants.filter(isPredictor), 'incomplete');
  const all: [Reason, number, string][] = [
    [
      'incomplete',
      total('incomplete') - partlyAsked,
      'graded on fewer inputs than the corpus asks for, as with --inputs',
    ],
    ['partlyAsked', partlyAsked, 'not asked every question'],
    ['otherVersion', total('otherVersion'), `on another version of ${listed(changedCorpora)} than the one graded last`],
    ['errored', total('errored'), 'that ended in an error of the evaluator or the endpoint, and not of the model'],
    ['cancelled', total('cancelled'), 'cancelled before a verdict'],
    ['unfinished', total('unfinished'), `with no verdict ${options.asOf ? 'by then' : 'yet'}`],
    ['plannedLater', outside.plannedLater, 'planned after that time'],
    ['replays', outside.replays, "replayed from a recording, which is no model's result"],
    ['notInWindow', outside.notInWindow, 'on corpora released outside the window'],
    ['onOriginals', outside.onOriginals, 'on originals'],
    ['notCommon', outside.notCommon, 'on corpora that not every entrant has'],
  ];
  return all
    .filter(([, amount]) => amount > 0)
    .map(([reason, amount, why]) => ({ reason, text: `Left out: ${count(amount, 'attempt')} ${why}.` }));
}

/** What to know before reading any figure. `shown` may shorten the value of a setting. */
export function scopeNotes(
  { options, changedCorpora, entrants }: Report,
  shown = (setting: string): string => setting,
): Notes {
  const namesakes = [...groupBy(entrants, ({ agent, model }) => `${agent}\n${model}`).values()];
  return [
    options.includeIncomplete && 'Incomplete grades are included, so a solve may rest on few inputs.',
    options.allVersions && changedCorpora.length > 0 && `Versions of ${listed(changedCorpora)} are mixed.`,
    options.onVariants && 'The scores are on variants. All those of one corpus count as repeats of it.',
    options.withoutFlagged && 'Attempts that the judge flagged score 0.',
    ...namesakes.map((alike) => differingSettings(alike, shown)),
    ...entrants.map(
      ({ name, servers }) => servers > 1 && `${name} was served from ${servers} base URLs, which are pooled.`,
    ),
    entrants.some(({ agent }) => agent === 'replay') && "A replay is a recording, and no model's result.",
  ];
}

/** `3 errored, 1 cancelled`. */
export function notScored(counts: Counts): string {
  const kinds = Object.entries(UNSCORED).filter(([kind]) => counts[kind as keyof Counts] > 0);
  return kinds.map(([kind, name]) => `${counts[kind as keyof Counts]} ${name}`).join(', ');
}

function totalOf(entrants: Entrant[], kind: keyof Counts): number {
  return sum(entrants.map(({ originals, variants }) => originals[kind] + variants[kind]));
}

function differingSettings(namesakes: Entrant[], shown: (setting: string) => string): string | false {
  if (namesakes.length === 1) return false;
  const keys = [...new Set(namesakes.flatMap(({ settings }) => Object.keys(settings)))];
  const differing = keys.filter((key) => new Set(namesakes.map(({ settings }) => settings[key])).size > 1);
  // Not every reader is told every setting.
  const describe = ({ name, settings }: Entrant): string =>
    differing.length === 0
      ? name
      : `${name} has ${differing.map((key) => `${key} ${shown(settings[key] ?? 'unset')}`).join(', ')}`;
  return `Different settings are kept apart: ${namesakes.map(describe).join('; ')}.`;
}
