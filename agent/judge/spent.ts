import { sum } from '../../system/collections.js';
import type { Judgement } from './judgement.js';

export type Spent = Pick<Judgement, 'tokens' | 'cost'>;

/** One answer without a figure makes the total unknown. */
export function totalSpent(all: Spent[]): Spent {
  const tokens = all.flatMap((each) => each.tokens ?? []);
  const costs = all.flatMap((each) => each.cost ?? []);
  const [input, output] = [sum(tokens.map((each) => each.input)), sum(tokens.map((each) => each.output))];
  return {
    tokens: tokens.length === all.length ? { input, output } : null,
    cost: costs.length === all.length ? sum(costs) : null,
  };
}
