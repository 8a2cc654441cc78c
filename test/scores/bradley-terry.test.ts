import { expect, test } from 'vitest';
import { bradleyTerry } from '../../scores/bradley-terry.js';
import { seededRandom, shuffled } from '../../scores/random.js';

const record = (a, b, wins, losses, ties = 0) =>
  [...Array(wins).fill(1), ...Array(losses).fill(0), ...Array(ties).fill(0.5)].map((score) => ({ a, b, score }));

const chance = (a, b) => 1 / (1 + 10 ** ((b - a) / 400));

function played(ratings, count, random) {
  const names = Object.keys(ratings);
  return Array.from({ length: count }, () => {
    const [a, b] = shuffled(names, random);
    return { a, b, score: Number(random() < chance(ratings[a], ratings[b])) };
  });
}

/** Few games among many, so that most such sets fall apart. */
function sparse(random) {
  return Array.from({ length: 1 + Math.floor(random() * 16) }, () => {
    const [a, b] = shuffled([...'abcdef'], random);
    return { a, b, score: shuffled([0, 0, 0.5, 1, 1], random)[0] };
  });
}

test('a 3–1 record gives the published ratings, and so do two wins and two ties', () => {
  for (const games of [record('a', 'b', 3, 1), record('a', 'b', 2, 0, 2)]) {
    const [[a, b]] = bradleyTerry(games).groups;
    expect([a.entrant, a.rating.toFixed(4), b.rating.toFixed(4)]).toEqual(['a', '1095.4243', '904.5757']);
  }
});

test('an end is unbounded where more than a tail of the resamples has no finite rating', () => {
  // Of 3–1, 32% of resamples are 4–0, 0.4% are 0–4, and 4.7% are 1–3.
  expect(bradleyTerry(record('a', 'b', 3, 1)).groups[0]).toMatchObject([
    { wins: 3, ties: 0, losses: 1, low: expect.closeTo(904.5757, 3), high: null },
    { wins: 1, ties: 0, losses: 3, low: null, high: expect.closeTo(1095.4243, 3) },
  ]);
  expect(bradleyTerry(record('a', 'b', 0, 0, 1)).groups[0][0]).toMatchObject({ rating: 1000, low: null, high: null });
});

test('a newcomer has an unbounded interval, and leaves the others theirs', () => {
  const [group] = bradleyTerry([...record('a', 'b', 60, 40), ...record('new', 'a', 1, 1)]).groups;
  const bounded = group.filter(({ low, high }) => low !== null && high !== null);
  expect(bounded.map(({ entrant }) => entrant)).toEqual(['a', 'b']);
  expect(group.find(({ entrant }) => entrant === 'new')).toMatchObject({ low: null, high: null });
});

test('who never lost or never won has no rating, and groups that never met are rated apart', () => {
  const { groups, unrated } = bradleyTerry([
    ...record('a', 'b', 3, 1),
    ...record('x', 'y', 1, 1),
    ...record('best', 'a', 5, 0),
    ...record('b', 'middle', 1, 0),
    ...record('middle', 'worst', 2, 0),
    ...record('alone', 'alone', 1, 0),
  ]);
  expect(groups.map((group) => group.map(({ entrant, rating }) => `${entrant} ${rating.toFixed(4)}`))).toEqual([
    ['a 1095.4243', 'b 904.5757'],
    ['x 1000.0000', 'y 1000.0000'],
  ]);
  expect(unrated.map(({ entrant, reason }) => `${entrant} ${reason}`)).toEqual([
    'best never-lost',
    'middle one-sided',
    'worst never-won',
  ]);
  expect(bradleyTerry([])).toEqual({ groups: [], unrated: [] });
});

test('order and sides do not matter, every figure is finite, and each is expected to score what it did', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 25; round++) {
    const games = sparse(random);
    const ratings = bradleyTerry(games);
    const swapped = games.map((game) => (random() < 0.5 ? game : { a: game.b, b: game.a, score: 1 - game.score }));
    expect(bradleyTerry(shuffled(swapped, random))).toEqual(ratings);
    // JSON has no NaN and no Infinity.
    expect(JSON.parse(JSON.stringify(ratings))).toEqual(ratings);
    for (const group of ratings.groups) {
      const of = Object.fromEntries(group.map(({ entrant, rating }) => [entrant, rating]));
      for (const { entrant } of group) {
        const surplus = games
          .filter(({ a, b }) => a in of && b in of && [a, b].includes(entrant))
          .reduce((total, { a, b, score }) => total + (a === entrant ? 1 : -1) * (score - chance(of[a], of[b])), 0);
        expect(surplus).toBeCloseTo(0, 6);
      }
    }
  }
});

test('lopsided records, and busy pairs that few games join, are fitted exactly', () => {
  const games = [...record('a', 'b', 999, 1), ...record('b', 'c', 3, 1), ...record('c', 'd', 999, 1)];
  const [a, b, c, d] = bradleyTerry(games).groups[0].map(({ rating }) => rating);
  expect([a - b, b - c, c - d]).toEqual([999, 3, 999].map((odds) => expect.closeTo(400 * Math.log10(odds), 6)));
});

test('the strengths of 30 entrants are recovered from 10,000 games', () => {
  const truth = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`m${index}`, 710 + 20 * index]));
  const { groups } = bradleyTerry(played(truth, 10_000, seededRandom(2)));
  expect(groups.map(({ length }) => length)).toEqual([30]);
  // One standard error is about 17.
  for (const { entrant, rating } of groups[0]) expect(Math.abs(rating - truth[entrant])).toBeLessThan(55);
});

test('about 95% of intervals hold the truth', () => {
  const [truth, random] = [{ a: 880, b: 970, c: 1020, d: 1130 }, seededRandom(3)];
  const rated = Array.from({ length: 100 }, (_, seed) => bradleyTerry(played(truth, 200, random), seed).groups).flat(2);
  const held = rated.filter(({ entrant, low, high }) => low <= truth[entrant] && truth[entrant] <= high);
  expect(held.length / 400).toBeGreaterThan(0.92);
  expect(held.length / 400).toBeLessThan(0.98);
});
