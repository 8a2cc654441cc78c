import { mean, sum } from '../../system/collections.js';
import { scatter } from '../averages.js';
import { studentsT } from '../estimate.js';
import { type Interval, wilson } from '../interval.js';
import { effectiveSize, sharesOf, weightedMean } from './weights.js';

/** A C function's share of its corpus's lines in scope, and the part of that which passed. */
export type Outcome = { share: number; passing: number };

export type Prediction = {
  estimate: number;
  /** For the passing fraction that the model will get, and not for the estimate's own mean. */
  interval: Interval;
  /** In functions. */
  effectiveSize: number;
  /** Of the source corpora's passing fractions. */
  plainMean: number;
  /** Each source corpus's part of the estimate. */
  influence: number[];
};

/** `sources` are two or more independent corpora, and `weights` has one for each of their functions, in order. */
export function predictionOf(sources: Outcome[][], weights: number[], target: { share: number }[]): Prediction {
  const passing = sources.flat().map((outcome) => outcome.passing);
  const estimate = weightedMean(passing, weights);
  const fractions = sources.map(passingFraction);
  const remaining = [...weights];
  const influence = sources.map(({ length }) => sum(remaining.splice(0, length)) / sum(weights));
  const size = effectiveSize(weights);

  // Functions pass and fail together, so corpora usually decide. Functions do where the corpora happen to agree.
  const margin = marginBetweenCorpora(fractions, influence);
  const byFunctions = wilson(estimate, 1 / (1 / size + 1 / effectiveSize(sharesOf(target))));
  const interval = {
    low: Math.max(0, Math.min(estimate - margin, byFunctions.low)),
    high: Math.min(1, Math.max(estimate + margin, byFunctions.high)),
  };
  return { estimate, interval, effectiveSize: size, plainMean: mean(fractions), influence };
}

export function passingFraction(corpus: Outcome[]): number {
  const passing = corpus.map((outcome) => outcome.passing);
  return weightedMean(passing, sharesOf(corpus));
}

/** Student's prediction interval: the target has its own luck, and the estimate has that of the corpora it rests on. */
function marginBetweenCorpora(fractions: number[], influence: number[]): number {
  const freedom = fractions.length - 1;
  return studentsT(freedom) * Math.sqrt((scatter(fractions) / freedom) * (1 + 1 / effectiveSize(influence)));
}
