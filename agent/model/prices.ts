import type { Tokens } from '../events.js';

/** In dollars for a million tokens. */
export type Prices = { input: number; output: number; cached?: number };

export function costOf(tokens: Tokens | null, prices: Prices | undefined): number | null {
  if (!tokens || !prices) return null;
  const { input, output, cached = 0 } = tokens;
  return ((input - cached) * prices.input + cached * (prices.cached ?? prices.input) + output * prices.output) / 1e6;
}
