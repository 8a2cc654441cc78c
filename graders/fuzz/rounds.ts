import { sum } from '../../system/collections.js';
import type { Batch } from './inputs.js';
import { allot, listedBatches, type Plan, planBatches, TIERS } from './plan.js';
import { addTally, emptyTally, type Tally } from './tally.js';

/** Compares the sides on batches, and tells of each in their order, up to the first that fails. */
export type Compare = <B extends Batch>(batches: B[], onBatch?: (batch: B, tally: Tally) => void) => Promise<Tally>;

/** Skipped and excluded inputs are made up for, until this many times the count has been drawn. */
const MOST_OVERDRAW = 20;

/** Draws until the plan's count of inputs has been compared. Each tier makes up its own losses, as far as it can. */
export async function compareSample(compare: Compare, plan: Plan): Promise<Tally> {
  const total = emptyTally();
  const tiers = allot(plan).map((wanted, index) => ({
    wanted,
    drawsLeft: index === 0 ? MOST_OVERDRAW * plan.count + 1000 : MOST_OVERDRAW * wanted,
  }));
  for (let round = 0; !total.failure; round++) {
    const others = tiers.slice(1).map(({ wanted, drawsLeft }) => Math.max(0, Math.min(wanted, drawsLeft)));
    const amounts = [
      Math.max(0, Math.min(plan.count - total.inputs - sum(others), tiers[0]?.drawsLeft ?? 0)),
      ...others,
    ];
    if (sum(amounts) === 0) break;
    const batches = planBatches({ ...plan, label: `${plan.label} ${round}` }, amounts);
    const found = await compare(batches, ({ tier: index, count }, { inputs, exclusions }) => {
      const tier = tiers[index];
      if (!tier) return;
      // Inputs that are too large for the C would only time out again, at great cost.
      const isTooLarge = exclusions['a timeout'] && TIERS[index]?.shortest;
      tier.wanted -= isTooLarge ? count : inputs;
      tier.drawsLeft -= count;
    });
    addTally(total, found);
  }
  return total;
}

/**
 * Counts through every input that the probe has, unless it turns out to have more than the plan's count. Which draws it
 * makes can depend on earlier ones, so each round may show that there is further to go.
 */
export async function compareEvery(
  compare: Compare,
  { guide, count }: Plan,
): Promise<Tally & { isExhaustive: boolean }> {
  const total = { ...emptyTally(), product: 1 };
  let done = 0;
  while (done < total.product && total.product <= count && !total.failure) {
    const batches = listedBatches(guide, 'numbered', done, total.product);
    done = total.product;
    addTally(total, await compare(batches));
  }
  return { ...total, isExhaustive: done >= total.product && !total.failure };
}
