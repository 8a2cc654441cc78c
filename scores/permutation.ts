import { sum } from '../system/collections.js';
import { seededRandom, shuffled } from './random.js';

/** With fewer pairs, not even the most extreme outcome has a p of 0.05. */
export const FEWEST_PAIRS = 6;

const FEWEST_SPLITS = 20;
/** A test is exact up to so many arrangements, and beyond that draws so many. */
const ROUNDS = 10_000;
const SEED = 1;
/** Sums that differ only by rounding are ties. */
const TOLERANCE = 1e-9;

/** The two-sided p of paired differences, if each could as well have had the other sign. Undefined for too few. */
export function pairedTest(differences: readonly number[]): number | undefined {
  if (differences.length < FEWEST_PAIRS) return undefined;
  const sizes = differences.map(Math.abs).filter((size) => size > 0);
  const isAsExtreme = (total: number): boolean => Math.abs(total) >= Math.abs(sum(differences)) - TOLERANCE;
  if (2 ** sizes.length <= ROUNDS) {
    const totals = sizes.reduce((sofar, size) => sofar.flatMap((total) => [total + size, total - size]), [0]);
    return totals.filter(isAsExtreme).length / totals.length;
  }
  const random = seededRandom(SEED);
  return sampled(() => isAsExtreme(sizes.reduce((total, size) => total + (random() < 0.5 ? size : -size), 0)));
}

/** The one-sided p of `higher` having so high a mean, if any value could be in either group. Undefined for too few. */
export function groupTest(higher: readonly number[], lower: readonly number[]): number | undefined {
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
  if (size === 0 || size === values.length) return Number(sum(values.slice(0, size)) >= least);
  const [first = 0, ...rest] = values;
  return countChoices(rest, size - 1, least - first) + countChoices(rest, size, least);
}

/** What was observed counts as one more round, so that p is never 0. */
function sampled(isAsExtreme: () => boolean): number {
  return (Array.from({ length: ROUNDS }, isAsExtreme).filter(Boolean).length + 1) / (ROUNDS + 1);
}
