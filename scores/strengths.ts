import { Matrix, solve } from 'ml-matrix';
import { reachable } from '../system/collections.js';

/** `points[a][b]` is what a took from b: 1 for each win, and a half for each tie. Players are indices. */
export type Points = Float64Array[];

const TOLERANCE = 1e-5;

/**
 * The r that make the points likeliest if P(a beats b) = 1 / (1 + 10^−(r_a − r_b)), with a mean of 0. The players must be
 * one of `circlesOf`. It is Newton's method, since Zermelo's crawls where few games join two busy sets of players.
 */
export function fitStrengths(points: Points, players: number[]): number[] {
  let logOdds = players.map(() => 0);
  for (let spread = players.length; spread > TOLERANCE; ) {
    const step = newtonStep(points, players, logOdds);
    spread = Math.max(...step) - Math.min(...step);
    // A step that is shortened by this much cannot overshoot (Bach, 2010).
    const share = spread > 0 ? Math.log1p(spread) / spread : 0;
    logOdds = logOdds.map((own, index) => own + share * (step[index] as number));
  }
  return logOdds.map((own) => own / Math.LN10);
}

function newtonStep(points: Points, players: number[], logOdds: number[]): number[] {
  const odds = logOdds.map(Math.exp);
  const surplus: number[] = [];
  const curvature = players.map((a, i) => {
    let [aboveExpected, total] = [0, 0];
    // Adding 1 throughout makes it invertible, and keeps the mean of a step at 0.
    const row = players.map((b, j) => {
      const games = taken(points, a, b) + taken(points, b, a);
      const chance = 1 / (1 + (odds[j] as number) / (odds[i] as number));
      const variance = games * chance * (1 - chance);
      aboveExpected += taken(points, a, b) - games * chance;
      total += variance;
      return 1 - variance;
    });
    surplus.push(aboveExpected);
    return row.with(i, 1 + total);
  });
  return solve(new Matrix(curvature), Matrix.columnVector(surplus)).to1DArray();
}

/**
 * The sets in which a chain of wins or ties leads from each player to every other, largest first. The likelihood has a
 * maximum within such a set, and none across two (Ford, 1957).
 */
export function circlesOf(points: Points): number[][] {
  const circles: number[][] = [];
  for (let rest = [...points.keys()]; rest[0] !== undefined; ) {
    const { beaten, beatenBy } = chainsOf(points, rest[0]);
    const circle = rest.filter((player) => beaten.has(player) && beatenBy.has(player));
    circles.push(circle);
    rest = rest.filter((player) => !circle.includes(player));
  }
  return circles.sort((a, b) => b.length - a.length);
}

/** Those to whom a chain of wins or ties leads from the player, and those from whom one leads to it. Both include it. */
export function chainsOf(points: Points, player: number): { beaten: Set<number>; beatenBy: Set<number> } {
  const all = [...points.keys()];
  return {
    beaten: reachable([player], (a) => all.filter((b) => taken(points, a, b) > 0)),
    beatenBy: reachable([player], (a) => all.filter((b) => taken(points, b, a) > 0)),
  };
}

function taken(points: Points, by: number, from: number): number {
  return (points[by] as Float64Array)[from] as number;
}
