import type { Run } from '../../server/runs/schema.js';
import { money } from '../../system/figures.js';

/** With a `+` where the cost of some attempts is unknown. */
export function costOf({ cost, unpriced }: Pick<Run, 'cost' | 'unpriced'>): string | null {
  return cost === null ? null : `${money(cost)}${unpriced > 0 ? '+' : ''}`;
}
