import { Matrix } from 'ml-matrix';
import { sum } from '../../system/collections.js';
import { quantile } from '../averages.js';
import { seededRandom } from '../random.js';
import type { FitDensity } from './density.js';
import { reduce } from './reduce.js';

/** A C function. `share` is its part of its corpus's lines in scope, so a corpus's shares add up to 1. */
export type Item = { embedding: number[]; share: number };

const CAP_QUANTILE = 0.9;

/** Far above any cap, and far below what overflows. */
const LARGEST_LOG_RATIO = 100;

/** How much each source function says of the target: its share, times the capped ratio of the two densities there. */
export function importanceWeights(source: Item[], target: Item[], fitDensity: FitDensity, seed: number): number[] {
  const random = seededRandom(seed);
  const embeddings = [...source, ...target].map(({ embedding }) => embedding);
  const rows = reduce(embeddings, random).to2DArray();
  const points = new Matrix(rows.slice(0, source.length));
  const targetPoints = new Matrix(rows.slice(source.length));

  const inSource = fitDensity({ points, weights: sharesOf(source) }, random)(points);
  const inTarget = fitDensity({ points: targetPoints, weights: sharesOf(target) }, random)(points);
  const logRatios = Matrix.rowVector(inTarget).subRowVector(inSource).to1DArray();
  // Only proportions matter, and the ratios themselves may all underflow.
  const unit = quantile(logRatios, CAP_QUANTILE);
  const ratios = logRatios.map((each) => Math.exp(Math.min(each - unit, LARGEST_LOG_RATIO)));
  return Matrix.rowVector(capped(ratios, CAP_QUANTILE)).mulRowVector(sharesOf(source)).to1DArray();
}

export function capped(ratios: number[], share: number): number[] {
  const cap = quantile(ratios, share);
  return ratios.map((ratio) => Math.min(ratio, cap));
}

export function weightedMean(values: number[], weights: number[]): number {
  return Matrix.rowVector(values).dot(Matrix.rowVector(weights)) / sum(weights);
}

/** How many equal weights would say as much. */
export function effectiveSize(weights: number[]): number {
  return sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2));
}

export function sharesOf(items: { share: number }[]): number[] {
  return items.map(({ share }) => share);
}
