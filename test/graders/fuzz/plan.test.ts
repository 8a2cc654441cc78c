import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBatches, TIERS } from '../../../graders/fuzz/plan.js';
import { MOST_IN_A_REQUEST } from '../../../graders/fuzz/protocol.js';
import { sum } from '../../../system/collections.js';

const costing = (perByte) => TIERS.map(({ longest }) => Math.min(longest, 1 << 20) * perByte);
const plan = (count, { costs = costing(5000), ...more } = {}) =>
  planBatches({ guide: { material: '', poolSize: 0, costs }, seed: 1, label: 'p', count, ...more });
const inputsIn = (batches) => sum(batches.map(({ count }) => count));
const above = (length, batches) => inputsIn(batches.filter(({ sizes }) => sizes.shortest > length));

test('a plan has exactly its count of inputs, and none of them twice', () => {
  const costs = fc.array(fc.integer({ min: 1, max: 5e7 }), { minLength: TIERS.length, maxLength: TIERS.length });
  const counts = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 3_000_000 }));
  const property = fc.property(counts, costs, (count, costs) => {
    const batches = plan(count, { costs });
    expect(inputsIn(batches)).toBe(count);
    const next = new Map();
    const isInOrder = batches.every(
      ({ seed, first, count }) => first === (next.get(seed) ?? 0) && next.set(seed, first + count),
    );
    expect(isInOrder).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('where inputs are dear nearly all are small, and even a short plan has every size class', () => {
  expect(above(64, plan(1_000_000))).toBeLessThan(50_000);
  expect(new Set(plan(100).map(({ sizes }) => sizes.longest)).size).toBe(7);
});

test('where they are cheap, many more are large', () => {
  expect(above(65_536, plan(1_000_000))).toBeLessThan(20);
  expect(above(65_536, plan(1_000_000, { costs: costing(1) }))).toBeGreaterThan(500);
});

test('a quick look leaves the longest inputs out, and so does a thrifty plan where they are dear', () => {
  expect(Math.max(...plan(1000, { longest: 8192 }).map(({ sizes }) => sizes.longest))).toBe(8192);
  expect(above(8192, plan(1000, { isThrifty: true }))).toBe(0);
});

test('seeds and labels each have inputs of their own', () => {
  const seeds = [{}, { seed: 2 }, { label: 'q' }].map((more) => plan(1, more)[0].seed);
  expect(new Set(seeds).size).toBe(3);
});

test('only a trivial probe gets bulk inputs, and only past a million', () => {
  const bulk = (count, perByte) =>
    inputsIn(plan(count, { costs: costing(perByte) }).filter(({ origin }) => origin === 'bulk'));
  expect([bulk(1_000_000, 1), bulk(65_000_000, 1), bulk(65_000_000, 100)]).toEqual([0, 63_000_000, 0]);
});

test('bulk batches grow to all that a fork can answer, and no further', () => {
  const counts = plan(65_000_000, { costs: costing(1) }).map(({ count }) => count);
  expect(Math.max(...counts)).toBe(MOST_IN_A_REQUEST);
});

test('a first batch is longer where inputs are cheaper, within bounds', () => {
  const first = (cost) => plan(1_000_000, { costs: TIERS.map(() => cost) })[0].count;
  expect([1e6, 1e4, 100].map(first)).toEqual([64, 1000, 4096]);
});
