import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { quantile } from '../../scores/averages.js';
import { areaUnder } from '../../scores/curve.js';
import { dynamicPoints } from '../../scores/dynamic-points.js';
import { amountMean, difference, meanShare, pairedMean, studentsT } from '../../scores/estimate.js';
import { wilson } from '../../scores/interval.js';
import { passAtK } from '../../scores/pass-at-k.js';
import { groupTest, pairedTest } from '../../scores/permutation.js';
import { seededRandom } from '../../scores/random.js';
import { mean } from '../../system/collections.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });
const near = (value, digits = 6) => expect.closeTo(value, digits);
const times = (count, draw) => Array.from({ length: count }, draw);
const share = fc.oneof(
  fc.constantFrom(0, 1),
  fc.nat(1000).map((each) => each / 1000),
);
const shares = fc.array(share, { minLength: 1, maxLength: 12 });
const chanceOf = (n, successes, p) =>
  times(successes, (_, index) => (n - index) / (index + 1)).reduce(
    (a, b) => a * b,
    p ** successes * (1 - p) ** (n - successes),
  );

test('a quantile is interpolated', () => {
  expect([0, 0.8, 1].map((at) => quantile([15, 0.5, 1, 1.5, 2], at))).toEqual([0.5, near(4.6), 15]);
});

describe('pass@k', () => {
  test('has its known values, and none for k > n', () => {
    expect([passAtK(10, 3, 5), passAtK(5, 2, 2), passAtK(200, 10, 10), passAtK(3, 3, 4)]).toEqual([
      near(0.9166667),
      near(0.7),
      near(0.4085479),
      undefined,
    ]);
  });

  test('is the share of all choices of k attempts that hold a success', () => {
    check(fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }), fc.nat(), (outcomes, pick) => {
      const k = 1 + (pick % outcomes.length);
      const choices = times(2 ** outcomes.length, (_, bits) => outcomes.filter((_, index) => (bits >> index) & 1));
      const expected = mean(choices.filter(({ length }) => length === k).map((each) => Number(each.includes(true))));
      expect(passAtK(outcomes.length, outcomes.filter(Boolean).length, k)).toBeCloseTo(expected, 9);
    });
  });
});

describe('intervals', () => {
  test("have the values of Newcombe's examples, and of Student's table", () => {
    expect(wilson(81 / 263, 263)).toEqual({ low: near(0.2535, 4), high: near(0.3682, 4) });
    expect(meanShare(times(20, () => 0))).toEqual({ value: 0, low: 0, high: near(0.2005, 4) });
    expect([2, 9, 30].map(studentsT)).toEqual([4.303, near(2.262, 2), near(2.042, 2)]);
  });

  test('hold their estimate, stay in range, and have a width whatever the values', () => {
    check(shares, shares, (a, b) => {
      const differences = a.map((value, index) => value - (b[index] ?? value));
      const all = [
        [meanShare(a), 0],
        [pairedMean(differences), -1],
        [difference(meanShare(a), meanShare(b)), -1],
      ];
      for (const [{ low, value, high }, least] of all) {
        const ends = [least, low, value, high, 1];
        expect(ends.toSorted((x, y) => x - y)).toEqual(ends.map((end) => near(end, 9)));
        expect(high - low).toBeGreaterThan(0.05);
      }
    });
  });

  test('are mirrored with the values, and narrow with more of them', () => {
    check(shares, (values) => {
      const { low, high } = meanShare(values);
      expect(meanShare(values.map((value) => 1 - value))).toMatchObject({ low: near(1 - high), high: near(1 - low) });
      const more = meanShare([...values, ...values]);
      expect(more.high - more.low).toBeLessThan(high - low);
    });
  });

  test.each([1, 2, 3, 5, 11, 30])('of %i outcomes hold any true rate at least 94% of the time', (n) => {
    const intervals = times(n + 1, (_, successes) => meanShare(times(n, (_, index) => Number(index < successes))));
    for (let p = 0.005; p < 1; p += 0.005) {
      const chances = intervals.map(({ low, high }, successes) =>
        low <= p && p <= high ? chanceOf(n, successes, p) : 0,
      );
      expect(chances.reduce((a, b) => a + b)).toBeGreaterThan(0.94);
    }
  });

  test('of amounts scale with their unit, and are not given for two or for no spread', () => {
    const { low, high } = amountMean([1, 2, 6]);
    expect(amountMean([100, 200, 600])).toEqual({ value: 300, low: near(100 * low), high: near(100 * high) });
    expect(
      [
        [1, 3],
        [0.1, 0.1, 0.1],
        [0, 0, 0],
      ].map(amountMean),
    ).toEqual([{ value: 2 }, { value: near(0.1) }, { value: 0 }]);
  });
});

describe('permutation tests', () => {
  const pairsOf = (differences) => differences.map((each) => [[each], [0]]);

  test('count arrangements exactly, and give no p where none could be small', () => {
    const paired = [
      [1, 1, 1, 1, 1],
      [1, 1, 1, 1, 1, 1],
      [0.1, 0.2, 0.3, 0.4, 0.5, -0.1],
      [0, 0, 0, 0, 0, 0],
    ];
    expect(paired.map(pairsOf).map(pairedTest)).toEqual([undefined, 2 / 64, 6 / 64, 1]);
    expect([groupTest([1, 1, 1], [0, 0, 0]), groupTest([0, 0, 0], [1, 1, 1]), groupTest([1, 1, 0], [1, 0, 0])]).toEqual(
      [0.05, 1, 0.5],
    );
    expect([
      groupTest([1, 1, 1], [0, 0]),
      groupTest(
        [],
        times(30, () => 0),
      ),
    ]).toEqual([undefined, undefined]);
  });

  test('come close to the exact p where they must sample, and stay quick for one against thousands', () => {
    const ones = (count, of, rest) => times(of, (_, index) => (index < count ? 1 : rest));
    expect(pairedTest(pairsOf(ones(14, 20, -1)))).toBeCloseTo(0.1153, 1.7);
    expect(groupTest(ones(7, 10, 0), ones(3, 10, 0))).toBeCloseTo(0.0894, 1.7);
    expect(groupTest(ones(5999, 5999, 0), [0])).toBeCloseTo(1 / 6000, 9);
  });

  test('seldom find a difference where there is none, even with five attempts against one', () => {
    const random = seededRandom(1);
    const fraction = () => (random() < 0.8 ? 1 : random());
    const ps = times(500, () => pairedTest(times(11, () => [times(5, fraction), times(1, fraction)])));
    expect(mean(ps.map((p) => Number(p <= 0.05)))).toBeLessThan(0.05);
  });
});

describe('Dynamic Points', () => {
  const entriesOf = (runTimes) => runTimes.map((runTime) => ({ isSolved: runTime !== null, runTime }));

  test('have their known values', () => {
    const corpora = [
      [5, [58, null, null]],
      [3, [42, 24, 48]],
      [5, [null, 19, 22]],
    ];
    const points = corpora.map(([base, runTimes]) => dynamicPoints(base, entriesOf(runTimes)));
    expect([0, 1, 2].map((entrant) => 3 * mean(points.map((each) => each[entrant])))).toEqual([
      near(5),
      near(3.666667),
      near(2.5),
    ]);
  });

  test('go to solvers alone, more to the faster, and rise when another fails', () => {
    check(fc.array(fc.constantFrom(null, 1, 2, 3, Infinity), { minLength: 1 }), (runTimes) => {
      const [points, later] = [runTimes, [...runTimes, null]].map((each) => dynamicPoints(5, entriesOf(each)));
      for (const [index, time] of runTimes.entries()) {
        expect([points[index] > 0, later[index] > points[index]]).toEqual([time !== null, time !== null]);
        const beaten = runTimes.map((other) => time !== null && (other === null || other > time));
        expect(points.map((other) => other < points[index])).toEqual(beaten);
      }
    });
  });
});

describe('the area under a curve', () => {
  const pointsOf = (pairs) => pairs.map(([spent, score]) => ({ spent, score }));

  test('steps, holds its last height, stops at the horizon, and ignores what did not last', () => {
    const rising = pointsOf([
      [20, 0.5],
      [60, 1],
    ]);
    expect([100, 40, 0].map((horizon) => areaUnder(rising, horizon))).toEqual([near(0.6), 0.25, 1]);
    expect(
      areaUnder(
        pointsOf([
          [0, 1],
          [50, 0.2],
        ]),
        100,
      ),
    ).toBeCloseTo(0.2);
  });

  test('is at most the last score, and never less for the same progress made sooner', () => {
    check(fc.array(fc.tuple(fc.nat(100), share), { minLength: 1 }), fc.nat(150), (pairs, horizon) => {
      const scores = pairs.map(([, score]) => score).sort((a, b) => a - b);
      const slow = pairs
        .map(([spent]) => spent)
        .sort((a, b) => a - b)
        .map((spent, index) => [spent, scores[index]]);
      const [area, sooner] = [slow, slow.map(([spent, score]) => [spent / 2, score])].map((each) =>
        areaUnder(pointsOf(each), horizon),
      );
      expect(area).toBeLessThanOrEqual(sooner + 1e-9);
      expect(sooner).toBeLessThanOrEqual(scores.at(-1) + 1e-9);
    });
  });
});
