import { areaUnder } from '../../scores/curve.js';
import { ratio } from '../../scores/estimate.js';
import { sum } from '../../system/collections.js';
import type { Field } from './field.js';
import { amountOf, estimateOf, figureOf, missing, shareOf, spending, whereKnown } from './figures.js';
import { isSolved, MEASURES } from './measures.js';
import { ranked } from './rank.js';
import type { Figure, Report, Standing } from './schema.js';
import { scoresOf } from './scores.js';
import type { Entry, Scored } from './select.js';

/** A stub is translated and compiles, so those two fractions never rank. */
export function translators(entries: Entry[], field: Field): Standing[] {
  return ranked(
    entries,
    ({ originals }) => ({
      ...scoresOf(originals, field),
      area: whereKnown(originals, field.axis, (known) => shareOf(known, (attempt) => areaOf(attempt, field))),
      speed: speedOf(originals),
      tokens: spending(originals, 'tokens'),
      cost: spending(originals, 'cost'),
      costPerSolve: whereKnown(originals, 'cost', costPerSolve),
    }),
    ({ solved, safe, passing }) => [solved, safe, passing],
  );
}

export function predictors(entries: Entry[]): Report['outputPrediction']['leaderboard'] {
  return ranked(
    entries,
    ({ originals }) => ({
      correct: shareOf(originals, MEASURES.correct),
      baseline: shareOf(originals, ({ outcome: { predictions: score } }) => (score ? score.baseline / score.asked : 0)),
      asked: sum(originals.map(({ outcome }) => outcome.predictions?.asked ?? 0)),
      tokens: spending(originals, 'tokens'),
      cost: spending(originals, 'cost'),
    }),
    ({ correct }) => [correct],
  );
}

function areaOf(attempt: Scored, { axis, horizons }: Field): number {
  const { result, corpus } = attempt;
  const points = [...result.curve, { ...result, passing: MEASURES.passing(attempt) }];
  return areaUnder(
    points.map((point) => ({ spent: point[axis] ?? 0, score: point.passing })),
    horizons.get(corpus) ?? 0,
  );
}

/** A harmonic mean is the inverse of the mean of the inverses. */
function speedOf(attempts: Scored[]): Figure {
  const timed = attempts.filter((attempt) => isSolved(attempt) && attempt.outcome.speed);
  if (timed.length === 0) return missing(timed, attempts.some(isSolved) ? 'no solve was timed' : 'nothing is solved');
  const { value, interval, ...n } = amountOf(timed, ({ outcome }) => 1 / (outcome.speed ?? 1));
  return { value: value && 1 / value, interval: interval && { low: 1 / interval.high, high: 1 / interval.low }, ...n };
}

/** What the failures cost is part of the price of a solve. */
function costPerSolve(attempts: Scored[]): Figure {
  if (!attempts.some(isSolved)) return missing(attempts, 'nothing is solved');
  const [cost, solved] = [spending(attempts, 'cost'), shareOf(attempts, MEASURES.solved)];
  const [a, b] = [estimateOf(cost), estimateOf(solved)];
  if (a && b && b.low > 0) return figureOf(attempts, ratio(a, b));
  const note = cost.note ?? 'no interval, as too few solves leave it no upper end';
  return { ...missing(attempts, note), value: (cost.value ?? 0) / (solved.value ?? 1) };
}
