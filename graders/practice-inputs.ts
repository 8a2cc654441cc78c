import type { Probe } from '../corpora/corpus.js';

/** The same for every attempt, so that the oracle's cached answers serve them all. The verdict uses another. */
export const PRACTICE_SEED = 0;

/** A corpus asks for fewer inputs where they cost more, so a share of its count keeps every probe quick. */
export const QUICK = { inputs: ({ inputs }: Probe): number => shareOf(inputs, 200, 500), longest: 65_536 };
export const THOROUGH = { inputs: ({ inputs }: Probe): number => shareOf(inputs, 20, 5000) };

function shareOf(inputs: number, divisor: number, atLeast: number): number {
  return Math.min(inputs, Math.max(atLeast, Math.round(inputs / divisor)));
}
