import { Matrix } from 'ml-matrix';
import { sum } from '../../system/collections.js';
import { type Random, standardNormal } from '../random.js';

/** One point in each row, and how much each counts. */
export type Cloud = { points: Matrix; weights: number[] };

/** The logarithm of the density at each row. */
export type LogDensity = (points: Matrix) => number[];

export type FitDensity = (cloud: Cloud, random: Random) => LogDensity;

/**
 * Every density is of its points plus noise of this deviation, where all points together have a deviation of 1. A corpus
 * may have ten functions, and a density that learned those by heart would be near zero at every other.
 */
export const BLUR = 0.5;

export const LOG_ROOT_TWO_PI: number = Math.log(2 * Math.PI) / 2;

export function logSumExp(values: number[]): number {
  const largest = Math.max(...values);
  return largest + Math.log(sum(values.map((value) => Math.exp(value - largest))));
}

/** Shares in proportion to the exponentials. */
export function softmax(values: number[]): number[] {
  const total = logSumExp(values);
  return values.map((value) => Math.exp(value - total));
}

/** Independent standard normal values. */
export function normalNoise(rows: number, columns: number, random: Random): Matrix {
  return Matrix.rand(rows, columns, { random: () => standardNormal(random) });
}

/** Rows drawn by their weights, at even steps from a random start, which varies less than independent draws do. */
export function drawPoints({ points, weights }: Cloud, count: number, random: Random): number[][] {
  const step = sum(weights) / count;
  const drawn: number[][] = [];
  let untilNext = random() * step;
  for (const [row, weight] of weights.entries()) {
    for (untilNext -= weight; untilNext < 0; untilNext += step) drawn.push(points.getRow(row));
  }
  return drawn;
}
