import { quantile } from './averages.js';
import type { Interval } from './interval.js';
import { type Random, resampled } from './random.js';

/** The percentile interval of a statistic. It is too narrow for few units, and of zero width where they all agree. */
export function bootstrap<Unit>(
  units: readonly Unit[],
  statistic: (sample: Unit[]) => number,
  random: Random,
  rounds = 2000,
): Interval {
  const values = Array.from({ length: rounds }, () => statistic(resampled(units, random)));
  return { low: quantile(values, 0.025), high: quantile(values, 0.975) };
}
