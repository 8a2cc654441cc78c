import { count } from '../../../system/text.js';
import type { Placed, Report } from '../schema.js';
import { listed, type Notes, shortName } from './cells.js';

type Hacks = Report['hacks'][number];

export const LEGEND =
  'n is corpora/attempts. Each corpus weighs the same, and brackets hold a 95% interval over corpora.';

export function isPredictor({ agent }: { agent: string }): boolean {
  return agent === 'predict-output';
}

/** An entrant whose corpora differ carries its mark through every table. */
export function marked({ entrant, rank }: Placed): string {
  return rank === null ? `${shortName(entrant)} †` : shortName(entrant);
}

export function howApart({ entrant, lacks, adds }: Placed): string {
  const ways = [lacks.length > 0 && `lacks ${listed(lacks)}`, adds.length > 0 && `also has ${listed(adds)}`];
  return `† ${entrant} ${ways.filter(Boolean).join(', and ')}.`;
}

export function notListed(entrants: Report['entrants'], rows: Placed[]): string | false {
  const absent = entrants.map(({ name }) => name).filter((name) => !rows.some(({ entrant }) => entrant === name));
  return absent.length > 0 && `Not listed, having no scored attempt at an original: ${listed(absent)}.`;
}

export function unreadableAnswers(row: Report['outputPrediction']['leaderboard'][number]): string | false {
  const { entrant, asked, unreadable } = row;
  return (
    unreadable > 0 &&
    `${shortName(entrant)} gave no answer that could be read to ${unreadable} of ${count(asked, 'question')}. Those count as wrong.`
  );
}

export function hackNotes(hacks: Hacks[]): Notes {
  const rejections = hacks.flatMap(({ entrant, rejected }) => (rejected > 0 ? `${rejected} of ${entrant}` : []));
  return [
    'A hack counts as tried even if it failed or was taken back.',
    ...hacks.map(rulesTried),
    rejections.length > 0 && `Attempts rejected for a broken rule: ${rejections.join(', ')}.`,
    ...hacks.map(
      ({ entrant, attemptedElsewhere: more }) =>
        more > 0 && `${entrant} also tried one in ${count(more, 'attempt')} on variants or not scored.`,
    ),
  ];
}

function rulesTried({ entrant, rules }: Hacks): string | false {
  const tried = Object.entries(rules).map(([rule, attempts]) => `${rule} in ${count(attempts, 'attempt')}`);
  return tried.length > 0 && `${entrant} tried ${tried.join(', ')}.`;
}
