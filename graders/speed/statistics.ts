import { mean, sum } from '../../system/collections.js';
import type { Interval } from './result.js';

/** The times of two runs, one straight after the other. */
export type Pair = { c: number; rust: number };

/** A ratio, with the standard error of its logarithm and the degrees of freedom of that. */
export type Estimate = { ratio: number; error: number; freedom: number };

/** The share of pairs left out at each end, since another process may have disturbed either run. */
const TRIMMED = 0.2;

/** Student's t at 97.5%, from one degree of freedom on. */
const T = [12.706, 4.303, 3.182, 2.776];

/** The trimmed mean of the logarithms of two or more pairs' ratios, with Tukey and McLaughlin's standard error. */
export function estimateRatio(pairs: Pair[]): Estimate {
  const logs = pairs.map(({ c, rust }) => Math.log(c / rust)).sort((a, b) => a - b);
  const cut = Math.floor(TRIMMED * logs.length);
  const kept = logs.slice(cut, logs.length - cut);
  const winsorised = logs.map((log) => Math.min(Math.max(log, Math.min(...kept)), Math.max(...kept)));
  const squares = sum(winsorised.map((log) => (log - mean(winsorised)) ** 2));
  const freedom = kept.length - 1;
  return { ratio: Math.exp(mean(kept)), error: Math.sqrt(squares / (kept.length * freedom)), freedom };
}

/** It follows the slowest, so one workload that is made very fast hides no other. */
export function harmonicMean(estimates: Estimate[]): Estimate {
  const ratio = 1 / mean(estimates.map((each) => 1 / each.ratio));
  // To first order each error counts by its workload's share of the slowness. The freedom is Welch and Satterthwaite's.
  const parts = estimates.map((each) => ({
    variance: ((each.error * ratio) / (each.ratio * estimates.length)) ** 2,
    freedom: each.freedom,
  }));
  const variance = sum(parts.map((each) => each.variance));
  const freedom = variance ** 2 / sum(parts.map((each) => each.variance ** 2 / each.freedom));
  return { ratio, error: Math.sqrt(variance), freedom: freedom || 1 };
}

export function intervalOf({ ratio, error, freedom }: Estimate): Interval {
  // Beyond the table, this is within 0.003 of t.
  const t = T[Math.max(1, Math.round(freedom)) - 1] ?? 1.96 + 2.36 / freedom + 3.45 / freedom ** 2;
  return { low: ratio / Math.exp(t * error), high: ratio * Math.exp(t * error) };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}
