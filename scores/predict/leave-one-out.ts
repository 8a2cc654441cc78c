import { mean } from '../../system/collections.js';
import { fitIwae } from './iwae.js';
import { fitMixture } from './mixture.js';
import { type Outcome, type Prediction, passingFraction, predictionOf } from './prediction.js';
import { type Item, importanceWeights } from './weights.js';

/** The weights of all other corpora's functions, by each kind of density. They do not depend on outcomes. */
export type Fold = { iwae: number[]; mixture: number[] };

export type HeldOut = Prediction & { measured: number; mixture: number };

export type Validation = {
  corpora: HeldOut[];
  /** The mean absolute error of each method. */
  errors: { bis: number; plainMean: number; mixture: number };
  /** How many of the intervals hold what was measured. */
  covered: number;
};

/** Predicts each corpus from the others, given the fold of each. */
export function leaveOneOut(outcomes: Outcome[][], folds: Fold[]): Validation {
  const corpora = outcomes.map((target, index): HeldOut => {
    const [sources, { iwae, mixture }] = [outcomes.toSpliced(index, 1), folds[index] as Fold];
    return {
      measured: passingFraction(target),
      ...predictionOf(sources, iwae, target),
      mixture: predictionOf(sources, mixture, target).estimate,
    };
  });
  const errorOf = (method: 'estimate' | 'plainMean' | 'mixture'): number =>
    mean(corpora.map((each) => Math.abs(each[method] - each.measured)));
  return {
    corpora,
    errors: { bis: errorOf('estimate'), plainMean: errorOf('plainMean'), mixture: errorOf('mixture') },
    covered: corpora.filter(({ measured, interval }) => interval.low <= measured && measured <= interval.high).length,
  };
}

export function foldOf(corpora: Item[][], leftOut: number, seed: number): Fold {
  const [source, target] = [corpora.toSpliced(leftOut, 1).flat(), corpora[leftOut] ?? []];
  return {
    iwae: importanceWeights(source, target, fitIwae, seed),
    mixture: importanceWeights(source, target, fitMixture, seed),
  };
}
