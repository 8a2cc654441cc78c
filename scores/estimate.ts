import { mean } from '../system/collections.js';
import { scatter } from './averages.js';
import { type Interval, wilson, Z } from './interval.js';

export type Estimate = Interval & { value: number };

/** A few values that agree do not show that all would, so each end of an interval imagines this many at its extreme. */
const IMAGINED = 2;

/** With two, Student's t spans many powers of ten. */
export const FEWEST_AMOUNTS = 3;

/**
 * The mean of independent shares, from 0 to 1. For shares that are all 0 or 1, the interval is Wilson's. Shares that
 * spread less than that are worth more trials, in proportion.
 */
export function meanShare(shares: readonly number[]): Estimate {
  const [share, n] = [mean(shares), shares.length];
  const widest = n * share * (1 - share);
  const towards = (extreme: number): Interval => {
    const spread = scatter(shares) + IMAGINED * (share - extreme) ** 2;
    return wilson(share, spread < widest ? (n * widest) / spread : n);
  };
  return { value: share, low: towards(0).low, high: towards(1).high };
}

/**
 * The mean of paired differences between shares, by Student's t. As Agresti and Min do for pairs, it imagines one more
 * that differs wholly, so that pairs which all agree still leave doubt.
 */
export function pairedMean(differences: readonly number[]): Estimate {
  const [value, n] = [mean(differences), differences.length];
  const margin = n > 1 ? studentsT(n - 1) * Math.sqrt((scatter(differences) + 1) / (n - 1) / n) : Infinity;
  return { value, low: Math.max(-1, value - margin), high: Math.min(1, value + margin) };
}

/**
 * The mean of independent amounts with no upper bound, such as costs, by Student's t on the scale of logarithms. Amounts
 * that are too few, or do not differ, give no interval.
 */
export function amountMean(values: readonly number[]): Estimate | { value: number } {
  const [value, n] = [mean(values), values.length];
  // A sample that lacks the rare large amounts spreads too little, and its logarithms show more of the truth.
  const spread = Math.max(scatter(values) / value ** 2, scatter(values.filter((each) => each > 0).map(Math.log)));
  if (n < FEWEST_AMOUNTS || !(spread > 1e-18)) return { value };
  const factor = Math.exp(studentsT(n - 1) * Math.sqrt(spread / (n - 1) / n));
  return { value, low: value / factor, high: value * factor };
}

/** Of independent estimates, by Newcombe's method. */
export function difference(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

/** Of positive estimates that may err in opposite ways together, as cost and success do on a large corpus. */
export function ratio(a: Estimate, b: Estimate): Estimate {
  return { value: a.value / b.value, low: a.low / b.high, high: a.high / b.low };
}

/** The 97.5% point. Beyond the table, Fisher's series is right to two decimals. */
export function studentsT(freedom: number): number {
  const series = Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
  return [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306][freedom - 1] ?? series;
}
