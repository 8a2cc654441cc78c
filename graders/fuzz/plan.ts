import { sum } from '../../system/collections.js';
import { hashOf } from '../../system/hash.js';
import type { Batch, SizeClass } from './inputs.js';
import { MOST_IN_A_REQUEST } from './protocol.js';

/** One kind of input. It gets `least` of a plan whatever it costs, and up to `most` where it is cheap. */
type Tier = SizeClass & { origin: Batch['origin']; atLeast: number; least: number; most: number };

const KIB = 1024;
const DRAWS_MAXIMUM = 0xffff_ffff;

/** The first takes what the others leave. */
export const TIERS: Tier[] = [
  { origin: 'fresh', shortest: 0, longest: 64, atLeast: 0, least: 0, most: 0 },
  { origin: 'fresh', shortest: 65, longest: 256, atLeast: 32, least: 0.01, most: 0.08 },
  { origin: 'fresh', shortest: 257, longest: KIB, atLeast: 16, least: 0.004, most: 0.05 },
  { origin: 'fresh', shortest: KIB + 1, longest: 8 * KIB, atLeast: 8, least: 0.0008, most: 0.03 },
  { origin: 'fresh', shortest: 8 * KIB + 1, longest: 64 * KIB, atLeast: 2, least: 0.000_08, most: 0.01 },
  { origin: 'fresh', shortest: 64 * KIB + 1, longest: KIB * KIB, atLeast: 1, least: 0.000_006, most: 0.005 },
  { origin: 'fresh', shortest: DRAWS_MAXIMUM, longest: DRAWS_MAXIMUM, atLeast: 1, least: 0.000_002, most: 0.01 },
  { origin: 'mutant', shortest: 0, longest: 64, atLeast: 32, least: 0.02, most: 0.25 },
  { origin: 'mutant', shortest: 65, longest: KIB, atLeast: 16, least: 0.001, most: 0.1 },
  { origin: 'mutant', shortest: KIB + 1, longest: 64 * KIB, atLeast: 0, least: 0.000_02, most: 0.01 },
  { origin: 'bulk', shortest: 0, longest: 64, atLeast: 0, least: 0, most: 0 },
];

/** What a probe's inputs are made from, and the work that one of each tier takes the C. */
export type Guide = { material: string; poolSize: number; costs: number[] };

export type Plan = {
  guide: Guide;
  seed: number;
  /** Plans with different labels have different inputs. */
  label: string;
  count: number;
  /** Leaves out the size classes above this, for a quick look. */
  longest?: number;
  /** Gives a tier only what it can afford, and so perhaps nothing. */
  isThrifty?: boolean;
};

/** The work that each tier may add: a tenth of what small inputs alone would take, or this, if that is more. */
const SPARE_WORK = { forEachInput: 400, inAll: 1e7 };

/**
 * Crafting an input takes several times as long as a trivial probe does. So past the usual count, such a probe gets
 * mostly bulk inputs, which buy more breadth in the same time. Only the largest batch of them outweighs its fork.
 */
const BULK = { after: 1_000_000, belowCost: 500, share: 63 / 64, batch: MOST_IN_A_REQUEST };

/** A batch must outweigh the fork that runs it, and be short enough to share out evenly. */
const BATCH = { work: 1e8, largest: 262_144, mostOfATier: 256 };

/** A tier's first batch is shorter, but where inputs are cheap, 64 would take less time than asking for them. */
const FIRST_BATCH = { work: 1e7, fewest: 64, most: 4096 };

/** How many inputs each tier gets. */
export function allot({ guide: { costs }, count: all, longest = Infinity, isThrifty }: Plan): number[] {
  const isTrivial = (costs[0] ?? Infinity) < BULK.belowCost;
  const bulk = isTrivial ? Math.floor(Math.max(0, all - BULK.after) * BULK.share) : 0;
  const count = all - bulk;
  const spare = count * Math.max(SPARE_WORK.forEachInput, (costs[0] ?? 0) / 10) + SPARE_WORK.inAll;
  const room = count / (2 * TIERS.length);
  const amounts = TIERS.map((tier, index) => {
    const guaranteed = isThrifty ? 0 : Math.max(count * tier.least, Math.min(tier.atLeast, room));
    const affordable = Math.min(count * tier.most, spare / (costs[index] ?? Infinity));
    return tier.longest <= longest ? Math.floor(Math.max(guaranteed, affordable) + 1e-9) : 0;
  });
  return amounts.with(0, count - sum(amounts)).with(-1, bulk);
}

/**
 * Cuts each tier's amount into batches, cheap ones first and then all evenly mixed. Each batch runs in a fresh
 * process, and where it starts depends on nothing else, so history is the same at any thread count.
 */
export function planBatches(plan: Plan, amounts: number[] = allot(plan)): (Batch & { tier: number })[] {
  const { material, costs } = plan.guide;
  return TIERS.flatMap(({ origin, shortest, longest }, tier) => {
    const [count = 0, cost = BATCH.work] = [amounts[tier], costs[tier]];
    const seed = BigInt(`0x${hashOf([plan.seed, plan.label, tier]).slice(0, 16)}`);
    const whole: Batch = { origin, material, seed, sizes: { shortest, longest }, first: 0, count };
    // The dearest tiers wait a little, until the cheap ones have had their chance.
    const wait = Math.min(1, cost / BATCH.work) / 4;
    return cutUp(whole, cost).map((batch) => ({ ...batch, tier, turn: wait + (batch.first / count) * (1 - 2 * wait) }));
  })
    .sort((a, b) => a.turn - b.turn)
    .map(({ turn: _, ...batch }) => batch);
}

/** About how much work an input of so many bytes takes. */
export function costOfLength(costs: Guide['costs'], length: number): number {
  return costs[TIERS.findIndex(({ longest }) => length <= longest)] ?? BATCH.work;
}

/** The tapes of the pool as they are, or numbered inputs. */
export function listedBatches(
  { material, costs }: Guide,
  origin: 'pool' | 'numbered',
  first: number,
  end: number,
): Batch[] {
  const whole: Batch = { origin, material, seed: 0n, sizes: { shortest: 0, longest: 0 }, first, count: end - first };
  return cutUp(whole, costs[0] ?? BATCH.work);
}

/** Batches grow, so that a wrong translation fails soon and a right one pays for few forks. */
function cutUp(whole: Batch, cost: number): Batch[] {
  const weighty = Math.ceil(Math.max(BATCH.work / cost, whole.count / BATCH.mostOfATier));
  const largest = whole.origin === 'bulk' ? BULK.batch : Math.min(BATCH.largest, weighty);
  const first = Math.min(FIRST_BATCH.most, Math.max(FIRST_BATCH.fewest, Math.ceil(FIRST_BATCH.work / cost)));
  const batches: Batch[] = [];
  for (let done = 0; done < whole.count; ) {
    const count = Math.min(largest, Math.max(first, 15 * done), whole.count - done);
    batches.push({ ...whole, first: whole.first + done, count });
    done += count;
  }
  return batches;
}
