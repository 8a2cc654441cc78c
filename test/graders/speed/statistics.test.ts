import { expect, test } from 'vitest';
import { estimateRatio, harmonicMean, intervalOf } from '../../../graders/speed/statistics.js';

const steady = (c, rust) => estimateRatio(Array(4).fill({ c, rust }));

test('speed is the harmonic mean of the ratios', () => {
  expect(harmonicMean([steady(5, 4), steady(10, 12.5)]).ratio).toBeCloseTo(0.97561, 6);
  const slower = harmonicMean([steady(5, 5.5), steady(10, 11)]);
  expect(slower.ratio).toBeCloseTo(0.909091, 6);
  expect(intervalOf(slower)).toEqual({ low: slower.ratio, high: slower.ratio });
});

test('a disturbed run on either side moves neither the ratio nor its interval', () => {
  const estimate = (disturbance) =>
    estimateRatio([1 / disturbance, 0.49, 0.5, 0.51, 0.5, disturbance].map((c) => ({ c, rust: 1 })));
  expect(estimate(3).ratio).toBeCloseTo(0.5, 3);
  expect(estimate(300)).toEqual(estimate(3));
});

test.each([
  [1, 12.706],
  [5, 2.571],
  [30, 2.042],
])('with %d degrees of freedom, an interval reaches %d errors', (freedom, t) => {
  expect(Math.log(intervalOf({ ratio: 1, error: 1, freedom }).high)).toBeCloseTo(t, 2);
});

test.each([2, 8, 40])('of intervals from %d noisy pairs, about 19 in 20 cover the truth', (pairs) => {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const noisy = (time) => time * (1 + 0.1 * random()) * (random() < 0.05 ? 1.5 : 1);
  const workload = (rust) => estimateRatio(Array.from({ length: pairs }, () => ({ c: noisy(1), rust: noisy(rust) })));
  const intervals = Array.from({ length: 2000 }, () => intervalOf(harmonicMean([workload(1), workload(3)])));
  const covering = intervals.filter(({ low, high }) => low <= 0.5 && 0.5 <= high).length / intervals.length;
  expect(covering).toBeGreaterThan(0.92);
  expect(covering).toBeLessThan(0.985);
});
