import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBatches } from '../../../graders/fuzz/plan.js';
import { sum } from '../../../system/collections.js';

const plan = (count, more = {}) => planBatches({ seed: 1, probe: 'p', count, ...more });
const inputsIn = (batches) => sum(batches.map(({ count }) => count));

test('a plan has exactly its count of inputs, and none of them twice', () => {
  const property = fc.property(fc.integer({ min: 1, max: 3_000_000 }), fc.nat(2), (count, round) => {
    const batches = plan(count, { round });
    expect(inputsIn(batches)).toBe(count);
    const next = new Map();
    for (const { seed, first, count } of batches) {
      expect(first).toBe(next.get(seed) ?? 0);
      next.set(seed, first + count);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('nearly all inputs are small, and even a short plan has every size class', () => {
  expect(inputsIn(plan(1_000_000).filter(({ sizes }) => sizes.longest === 64))).toBeGreaterThan(980_000);
  expect(new Set(plan(100).map(({ sizes }) => sizes.longest)).size).toBe(7);
});

test('a quick look leaves the longest inputs out', () => {
  expect(Math.max(...plan(1000, { longest: 8192 }).map(({ sizes }) => sizes.longest))).toBe(8192);
});

test('seeds, probes and rounds each have inputs of their own', () => {
  const seeds = [{}, { seed: 2 }, { probe: 'q' }, { round: 1 }].map((more) => plan(1, more)[0].seed);
  expect(new Set(seeds).size).toBe(4);
});
