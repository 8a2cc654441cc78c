import { mean, sum } from '../system/collections.js';
import { seededRandom, shuffled } from './random.js';

/** With fewer pairs, not even the most extreme outcome has a p of 0.05. */
export const FEWEST_PAIRS = 6;

const FEWEST_SPLITS = 20;
/** A test is exact up to so many arrangements, and beyond that draws so many. */
const ROUNDS = 10_000;
const SEED = 1;
/** Sums that differ only by rounding are ties. */
const TOLERANCE = 1e-9;

/**
 * The two-sided p of paired samples, if the two of each pair could as well be swapped. Undefined for too few. The longer
 * of two is cut to the other's length: a mean of five less a single value is lopsided even where nothing differs.
 */
export function pairedTest(pairs: readonly [number[], number[]][]): number | undefined {
  if (pairs.length < FEWEST_PAIRS) return undefined;
  const differences = pairs.map(([a, b]) => mean(a.slice(0, b.length)) - mean(b.slice(0, a.length)));
  const least = Math.abs(sum(differences)) - TOLERANCE;
  const sizes = differences.map(Math.abs).filter((size) => size > 0);
  const isAsExtreme = (total: number): boolean => Math.abs(total) >= least;
  if (2 ** sizes.length <= ROUNDS) {
    const totals = sizes.reduce((sofar, size) => sofar.flatMap((total) => [total + size, total - size]), [0]);
    return totals.filter(isAsExtreme).length / totals.length;
  }
  const random = seededRandom(SEED);
  return sampled(() => isAsExtreme(sizes.reduce((total, size) => total + (random() < 0.5 ? size : -size), 0)));
}

/** The one-sided p of `higher` having so high a mean, if any value could be in either group. Undefined for too few. */
export function groupTest(higher: readonly number[], lower: readonly number[]): number | undefined {
  // Choosing the smaller group is the same test, and less work.
  if (higher.length > lower.length)
    return groupTest(
      lower.map((value) => -value),
      higher.map((value) => -value),
    );
  const all = [...higher, ...lower];
  const splits = higher.reduce((count, _, index) => (count * (all.length - index)) / (index + 1), 1);
  if (splits < FEWEST_SPLITS) return undefined;
  const least = sum(higher) - TOLERANCE;
  if (splits <= ROUNDS) return countChoices(all, higher.length, least) / splits;
  const random = seededRandom(SEED);
  return sampled(() => sum(shuffled(all, random).slice(0, higher.length)) >= least);
}

/** The ways to choose `size` of the values so that they add up to at least `least`. */
function countChoices(values: number[], size: number, least: number): number {
  if (size === 1) return values.filter((value) => value >= least).length;
  return sum(values.map((value, index) => countChoices(values.slice(index + 1), size - 1, least - value)));
}

/** What was observed counts as one more round, so that p is never 0. */
function sampled(isAsExtreme: () => boolean): number {
  return (Array.from({ length: ROUNDS }, isAsExtreme).filter(Boolean).length + 1) / (ROUNDS + 1);
}
