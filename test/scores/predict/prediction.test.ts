import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalNoise } from '../../../scores/predict/density.js';
import { fitIwae } from '../../../scores/predict/iwae.js';
import { fitMixture } from '../../../scores/predict/mixture.js';
import { passingFraction, predictionOf } from '../../../scores/predict/prediction.js';
import { capped, effectiveSize, importanceWeights, weightedMean } from '../../../scores/predict/weights.js';
import { seededRandom } from '../../../scores/random.js';
import { sum } from '../../../system/collections.js';

const evenly = (values) => values.map((passing) => ({ share: 1 / values.length, passing }));

test('weights are capped at an interpolated quantile', () => {
  const weights = capped([0.5, 1, 1.5, 2, 15], 0.8);
  expect(weights).toEqual([0.5, 1, 1.5, 2, expect.closeTo(4.6, 9)]);
  expect(weightedMean([1, 0, 1, 1, 0], weights)).toBeCloseTo(0.416667, 6);
  expect(effectiveSize(weights)).toBeCloseTo(3.215632, 6);
});

test('an estimate lies among the outcomes and inside an interval with width, whatever the scale of the weights', () => {
  const [weight, passing] = [fc.double({ min: 1e-6, max: 1, noNaN: true }), fc.constantFrom(0, 0.25, 1)];
  const corpora = fc.array(fc.array(fc.record({ weight, passing }), { minLength: 1 }), { minLength: 2 });
  const holds = (drawn) => {
    const sources = drawn.map((corpus) => evenly(corpus.map((each) => each.passing)));
    const [weights, outcomes] = ['weight', 'passing'].map((key) => drawn.flat().map((each) => each[key]));
    const { estimate, interval, effectiveSize, influence } = predictionOf(sources, weights, sources[0]);
    expect(estimate).toBeGreaterThanOrEqual(Math.max(interval.low, Math.min(...outcomes)) - 1e-12);
    expect(estimate).toBeLessThanOrEqual(Math.min(interval.high, Math.max(...outcomes)) + 1e-12);
    expect(interval.low >= 0 && interval.low < interval.high && interval.high <= 1).toBe(true);
    expect(effectiveSize >= 1 - 1e-9 && effectiveSize <= weights.length + 1e-9).toBe(true);
    expect(sum(influence)).toBeCloseTo(1, 9);
    const scaled = weights.map((each) => each * 1000);
    expect(predictionOf(sources, scaled, sources[0]).estimate).toBeCloseTo(estimate, 9);
  };
  fc.assert(fc.property(corpora, holds), { seed: 1 });
});

test('the interval covers a new corpus where functions pass and fail together', () => {
  const random = seededRandom(1);
  const corpus = () => {
    const rate = 0.35 + 0.3 * random();
    return evenly(Array.from({ length: 300 }, () => Number(random() < rate)));
  };
  const intervals = Array.from({ length: 200 }, () => {
    const [target, ...sources] = Array.from({ length: 9 }, corpus);
    return { ...predictionOf(sources, Array(2400).fill(1), target).interval, truth: passingFraction(target) };
  });
  expect(intervals.filter(({ low, truth, high }) => low <= truth && truth <= high).length).toBeGreaterThan(185);
  expect(sum(intervals.map(({ low, high }) => high - low)) / 200).toBeLessThan(0.5);
});

test.each([
  ['IWAEs', fitIwae],
  ['mixtures', fitMixture],
])("%s shift the weight to what most of the target's lines are like, the same way for one seed", (_, fit) => {
  const random = seededRandom(4);
  const kind = (count, centre, total) =>
    normalNoise(count, 2, random)
      .mul(0.3)
      .add(centre)
      .to2DArray()
      .map((embedding) => ({ embedding, share: total / count }));
  const source = [...kind(40, -2, 0.5), ...kind(40, 2, 0.5)];
  // Most of its functions are of the second kind, and most of its lines of the first.
  const target = [...kind(10, -2, 0.85), ...kind(30, 2, 0.15)];
  const weights = importanceWeights(source, target, fit, 7);
  expect(Math.abs(sum(weights.slice(0, 40)) / sum(weights) - 0.85)).toBeLessThan(0.1);
  expect(importanceWeights(source, target, fit, 7)).toEqual(weights);
});
