import { sum } from '../../system/collections.js';
import { emptySketch, mergeSketch, type Sketch } from './distinct.js';
import { addExclusions, type Exclusions } from './exclude.js';
import type { Failure } from './trial.js';

/** What became of some inputs, up to and including the failure, if there is one. */
export type Tally = {
  /** Those that were compared and count. */
  inputs: number;
  skipped: number;
  exclusions: Exclusions;
  sketch: Sketch;
  /** See `Reply`. */
  product: number;
  failure?: Failure;
};

export function emptyTally(): Tally {
  return { inputs: 0, skipped: 0, exclusions: {}, sketch: emptySketch(), product: 0 };
}

export function addTally(total: Tally, more: Partial<Tally>): Tally {
  total.inputs += more.inputs ?? 0;
  total.skipped += more.skipped ?? 0;
  addExclusions(total.exclusions, more.exclusions ?? {});
  if (more.sketch) mergeSketch(total.sketch, more.sketch);
  total.product = Math.max(total.product, more.product ?? 0);
  total.failure ??= more.failure;
  return total;
}

export function excludedIn({ exclusions }: Pick<Tally, 'exclusions'>): number {
  return sum(Object.values(exclusions));
}
