/** Every interval is at 95%. */
export type Interval = { low: number; high: number };

export const Z = 1.959964;

/**
 * For a share of `n` independent trials, with the continuity correction, without which it covers as little as 80% near
 * 0 and 1. It is never of zero width.
 */
export function wilson(share: number, n: number): Interval {
  const lowOf = (observed: number): number => {
    const p = Math.max(0, observed - 1 / (2 * n));
    const spread = Z * Math.sqrt((p * (1 - p)) / n + (Z / (2 * n)) ** 2);
    return p === 0 ? 0 : (p + Z ** 2 / (2 * n) - spread) / (1 + Z ** 2 / n);
  };
  return { low: lowOf(share), high: 1 - lowOf(1 - share) };
}
