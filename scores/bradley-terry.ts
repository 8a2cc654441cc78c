import { mean } from '../system/collections.js';
import { type Random, seededRandom } from './random.js';
import { chainsOf, circlesOf, fitStrengths, type Points } from './strengths.js';

/** `score` is a's: 1 for a win, 0 for a loss, and a half for a tie. */
export type Game = { a: string; b: string; score: 0 | 0.5 | 1 };

type Tally = { entrant: string; wins: number; ties: number; losses: number };

/** The interval is at 95%. An end that the games do not bound is null. */
export type Rated = Tally & { rating: number; low: number | null; high: number | null };

/** `one-sided`: it won and lost, but none that it beat has a chain of wins or ties back to it. */
export type Unrated = Tally & { reason: 'never-lost' | 'never-won' | 'one-sided' };

/** Each group has a mean of 1000, and its ratings say nothing of another's. The largest is first, and in it the best. */
export type Ratings = { groups: Rated[][]; unrated: Unrated[] };

/** A game that `first` won or tied, by the players' indices. */
type Outcome = { first: number; second: number; isTie: boolean };

/** Where a resample puts a player: at one rating, beyond every rating, or anywhere. */
type Range = [least: number, most: number];

const RESAMPLES = 1000;
const TAIL = 0.025;

/** Maximum likelihood, with no prior. The same games give the same figures, whatever their order and sides. */
export function bradleyTerry(all: Game[], seed = 1): Ratings {
  const games = all.filter(({ a, b }) => a !== b);
  const names = [...new Set(games.flatMap(({ a, b }) => [a, b]))].sort();
  const tallies = talliesOf(games, names);
  const ratings: Ratings = { groups: [], unrated: [] };
  for (const circle of circlesOf(pointsOf(outcomesAmong(games, names), names.length))) {
    const members = circle.map((player) => tallies[player] as Tally);
    if (members.length > 1) ratings.groups.push(rateGroup(games, members, seededRandom(seed)));
    else ratings.unrated.push(...members.map((tally) => ({ ...tally, reason: reasonFor(tally) })));
  }
  return ratings;
}

function rateGroup(games: Game[], members: Tally[], random: Random): Rated[] {
  const names = members.map(({ entrant }) => entrant);
  const outcomes = outcomesAmong(games, names);
  const ratings = fitStrengths(pointsOf(outcomes, names.length), [...names.keys()]).map((r) => 1000 + 400 * r);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    const drawn = outcomes.map(() => outcomes[Math.floor(random() * outcomes.length)] as Outcome);
    return rangesIn(pointsOf(drawn, names.length), ratings);
  });
  return members
    .map((tally, player) => ({
      ...tally,
      rating: ratings[player] as number,
      ...intervalOf(resamples.map((ranges) => ranges[player] as Range)),
    }))
    .sort((a, b) => b.rating - a.rating);
}

/**
 * A resample may split the group. If most of it holds together, that part keeps its mean, since otherwise one newcomer
 * with two games would leave every interval unbounded. The rest have no finite rating.
 */
function rangesIn(points: Points, ratings: number[]): Range[] {
  const [largest = []] = circlesOf(points);
  const core = largest.length * 2 > ratings.length ? largest : [];
  const [strengths, centre] = [fitStrengths(points, core), mean(core.map((player) => ratings[player] as number))];
  const reference = core.length > 0 ? core : [...ratings.keys()];
  return ratings.map((_, player): Range => {
    const strength = strengths[core.indexOf(player)];
    if (strength !== undefined) return [centre + 400 * strength, centre + 400 * strength];
    const { beaten, beatenBy } = chainsOf(points, player);
    if (reference.every((other) => beaten.has(other))) return [Infinity, Infinity];
    return reference.every((other) => beatenBy.has(other)) ? [-Infinity, -Infinity] : [-Infinity, Infinity];
  });
}

function intervalOf(ranges: Range[]): Pick<Rated, 'low' | 'high'> {
  const cut = Math.floor(TAIL * (ranges.length + 1));
  const low = Float64Array.from(ranges, ([least]) => least).sort()[cut - 1] as number;
  const high = Float64Array.from(ranges, ([, most]) => most).sort()[ranges.length - cut] as number;
  // Resamples of nothing but ties all agree, however few the ties are.
  if (high - low < 1e-6) return { low: null, high: null };
  return { low: Number.isFinite(low) ? low : null, high: Number.isFinite(high) ? high : null };
}

/** In one order, so that a seed draws the same ones. */
function outcomesAmong(games: Game[], names: string[]): Outcome[] {
  const players = new Map(names.map((name, player) => [name, player]));
  return games
    .flatMap((game) => {
      const [a, b, isTie] = [players.get(game.a), players.get(game.b), game.score === 0.5];
      if (a === undefined || b === undefined) return [];
      return (isTie ? a < b : game.score === 1) ? { first: a, second: b, isTie } : { first: b, second: a, isTie };
    })
    .sort((x, y) => x.first - y.first || x.second - y.second || Number(x.isTie) - Number(y.isTie));
}

function pointsOf(outcomes: Outcome[], players: number): Points {
  const points = Array.from({ length: players }, () => new Float64Array(players));
  const give = (to: number, from: number, amount: number): void => {
    const row = points[to] as Float64Array;
    row[from] = (row[from] as number) + amount;
  };
  for (const { first, second, isTie } of outcomes) {
    give(first, second, isTie ? 0.5 : 1);
    if (isTie) give(second, first, 0.5);
  }
  return points;
}

function talliesOf(games: Game[], names: string[]): Tally[] {
  return names.map((entrant) => {
    const scores = games.filter(({ a, b }) => a === entrant || b === entrant);
    const count = (wanted: number): number =>
      scores.filter(({ a, score }) => (a === entrant ? score : 1 - score) === wanted).length;
    return { entrant, wins: count(1), ties: count(0.5), losses: count(0) };
  });
}

function reasonFor({ wins, losses }: Tally): Unrated['reason'] {
  if (losses === 0) return 'never-lost';
  return wins === 0 ? 'never-won' : 'one-sided';
}
