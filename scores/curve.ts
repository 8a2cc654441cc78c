/** The score that an attempt had once it had spent so much. */
export type Point = { spent: number; score: number };

/**
 * The mean height, from 0 to `horizon`, of a curve that starts at 0 and steps at each point. It keeps its last height to
 * the horizon, so that ending early costs nothing. It never rises above that, since progress that did not last was none.
 */
export function areaUnder(points: readonly Point[], horizon: number): number {
  const last = points.at(-1)?.score ?? 0;
  if (horizon === 0) return last;
  return points.reduce((area, { spent, score }, index) => {
    const until = Math.min(horizon, points[index + 1]?.spent ?? horizon);
    return area + (Math.min(score, last) * Math.max(0, until - spent)) / horizon;
  }, 0);
}
