import type { Difficulty } from '../../corpora/manifest.js';
import { dynamicPoints } from '../../scores/dynamic-points.js';
import { meanShare } from '../../scores/estimate.js';
import { groupBy, sum } from '../../system/collections.js';
import type { Field } from './field.js';
import { byCorpus, figureOf } from './figures.js';
import { isSolved, MEASURES } from './measures.js';
import type { Report } from './schema.js';
import { type Entry, latestOf, type Scored } from './select.js';

const BASE_POINTS: Record<Difficulty, number> = { easy: 3, medium: 5, hard: 7, 'very-hard': 10 };

type CorpusReport = Report['corpora'][number];

/** Each corpus with how every entrant did at it, and each entrant's total of Dynamic Points, highest first. */
export function pointsOf(entries: Entry[], field: Field): Pick<Report, 'corpora' | 'points'> {
  const all = entries.flatMap(({ originals }) => originals);
  const corpora = byCorpus(all).map(([name, attempts]) => corpusOf(name, attempts, field));
  const points = entries.filter(({ originals }) => originals.length > 0).map((entry) => totalOf(entry, corpora));
  return { corpora, points: points.sort((a, b) => (b.points.value ?? 0) - (a.points.value ?? 0)) };
}

function corpusOf(name: string, attempts: Scored[], { horizons }: Field): CorpusReport {
  const { released, difficulty = null } = latestOf(attempts).result.corpus;
  const basePoints = BASE_POINTS[difficulty as Difficulty] ?? BASE_POINTS.medium;
  const byEntrant = [...groupBy(attempts, ({ entrant }) => entrant.name)];
  const counting = byEntrant.map(([, own]) => firstOf(own));
  const points = dynamicPoints(
    basePoints,
    counting.map((attempt) => ({ isSolved: isSolved(attempt), runTime: 1 / (attempt.outcome.speed ?? 0) })),
  );
  return {
    ...{ name, released, versions: [...new Set(attempts.map(({ version }) => version))], difficulty, basePoints },
    solvers: counting.filter(isSolved).length,
    measuredDifficulty: figureOf(counting, meanShare(counting.map((attempt) => 1 - MEASURES.solved(attempt)))),
    horizon: horizons.get(name) ?? null,
    entrants: byEntrant.map(([entrant, own], index) => ({
      entrant,
      attempt: firstOf(own).result.id,
      solves: own.filter(isSolved).length,
      solved: figureOf(own, meanShare(own.map(MEASURES.solved))),
      passing: figureOf(own, meanShare(own.map(MEASURES.passing))),
      points: points[index] ?? 0,
    })),
  };
}

function totalOf({ entrant, originals }: Entry, corpora: CorpusReport[]): Report['points'][number] {
  const counting = byCorpus(originals).map(([, own]) => firstOf(own));
  const earned = corpora.flatMap(({ basePoints, entrants }) =>
    entrants.filter((each) => each.entrant === entrant.name).map(({ points }) => ({ points, most: basePoints + 1 })),
  );
  const largest = Math.max(...earned.map(({ most }) => most));
  const { low, high } = meanShare(earned.map(({ points }) => points / largest));
  return {
    entrant: entrant.name,
    points: figureOf(counting, {
      value: sum(earned.map(({ points }) => points)),
      low: low * largest * earned.length,
      high: Math.min(high * largest * earned.length, sum(earned.map(({ most }) => most))),
    }),
    solved: counting.filter(isSolved).map(({ corpus }) => corpus),
  };
}

/** The one that counts, in the order of planning. The best would let repeats buy points. */
function firstOf(attempts: Scored[]): Scored {
  return attempts[0] as Scored;
}
