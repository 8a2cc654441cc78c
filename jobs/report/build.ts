import type { Result } from '../../store/results.js';
import { aroundCutoff, compare, dropsOf } from './contrasts.js';
import { byEntrant } from './entrants.js';
import { fieldOf } from './field.js';
import { hacksOf } from './hacks.js';
import { predictors, translators } from './leaderboard.js';
import { withoutFlagged } from './measures.js';
import { type ReportOptions, settle } from './options.js';
import { pointsOf } from './points.js';
import type { Report } from './schema.js';
import { countsOf, type Entry, select } from './select.js';
import { isPredictor } from './wording/entrants.js';

/** It is pure, so results that were read once can be reported on for many dates. */
export function buildReport(results: Result[], given: ReportOptions = {}): Omit<Report, 'runs' | 'otherRuns'> {
  const options = settle(given);
  const { entries: raw, entrants, ...leftOut } = select(byEntrant(results, given), options);
  const entries = options.withoutFlagged ? raw.map(withoutFlagged) : raw;
  const translating = entries.filter(({ entrant }) => !isPredictor(entrant));
  const predicting = entries.filter(({ entrant }) => isPredictor(entrant));
  const field = fieldOf(translating, options, given.k);
  const [leaderboard, ofPrediction] = [translators(translating, field), predictors(predicting)];
  return {
    options,
    ...leftOut,
    entrants: entries.map(({ entrant, attempts }) => ({
      ...entrant,
      originals: countsOf(attempts.filter(({ isVariant }) => !isVariant)),
      variants: countsOf(attempts.filter(({ isVariant }) => isVariant)),
    })),
    leaderboard,
    hacks: inOrderOf(leaderboard, raw).map((entry) => hacksOf(entry, field)),
    ...pointsOf(inOrderOf(leaderboard, translating), field),
    ...signsOfMemory(leaderboard, translating),
    outputPrediction: { leaderboard: ofPrediction, ...signsOfMemory(ofPrediction, predicting) },
    comparison: given.compare ? compare(entries, entrants, given.compare) : null,
  };
}

function signsOfMemory(rows: { entrant: string }[], entries: Entry[]): Pick<Report, 'variants' | 'cutoffs'> {
  const listed = inOrderOf(rows, entries);
  return {
    variants: [...new Set([...listed, ...entries])].flatMap(dropsOf),
    cutoffs: listed.filter(({ entrant }) => entrant.model !== null || entrant.cutoff !== null).map(aroundCutoff),
  };
}

function inOrderOf(rows: { entrant: string }[], entries: Entry[]): Entry[] {
  return rows.flatMap((row) => entries.filter(({ entrant }) => entrant.name === row.entrant));
}
