import { sum } from '../../system/collections.js';
import { hashOf } from '../../system/hash.js';
import type { Batch, SizeClass } from './inputs.js';

type Tier = SizeClass & { share: number; atLeast: number; largestBatch: number };

const KIB = 1024;
const DRAWS_MAXIMUM = 0xffff_ffff;

const SMALL: Tier = { shortest: 0, longest: 64, share: 0, atLeast: 0, largestBatch: 65_536 };

/** An input's cost grows with its size, so shares fall as sizes rise. What these leave is `SMALL`. */
const LARGER: Tier[] = [
  { shortest: 65, longest: 256, share: 0.01, atLeast: 32, largestBatch: 4096 },
  { shortest: 257, longest: KIB, share: 0.004, atLeast: 16, largestBatch: 1024 },
  { shortest: KIB + 1, longest: 8 * KIB, share: 0.0008, atLeast: 8, largestBatch: 128 },
  { shortest: 8 * KIB + 1, longest: 64 * KIB, share: 0.000_08, atLeast: 2, largestBatch: 8 },
  { shortest: 64 * KIB + 1, longest: KIB * KIB, share: 0.000_006, atLeast: 1, largestBatch: 1 },
  { shortest: DRAWS_MAXIMUM, longest: DRAWS_MAXIMUM, share: 0.000_002, atLeast: 1, largestBatch: 1 },
];

export type Plan = {
  seed: number;
  probe: string;
  count: number;
  /** Leaves out the size classes above this, for a quick look. */
  longest?: number;
  /** Each round has inputs of its own. Those after the first make up for skipped and excluded inputs. */
  round?: number;
};

/**
 * Cuts a count of inputs into batches, cheap ones first and then all sizes evenly mixed. Each batch runs in a fresh
 * process, and where it starts depends on nothing else, so history is the same at any thread count.
 */
export function planBatches({ seed, probe, count, longest = Infinity, round = 0 }: Plan): Batch[] {
  const tiers = LARGER.filter((tier) => tier.longest <= longest);
  const room = Math.floor(count / (2 * tiers.length));
  const amounts = tiers.map(({ share, atLeast }) =>
    Math.max(Math.round(count * share), round === 0 ? Math.min(atLeast, room) : 0),
  );
  const allAmounts = [count - sum(amounts), ...amounts];

  return [SMALL, ...tiers]
    .flatMap((tier, rank) => {
      const amount = allAmounts[rank] ?? 0;
      const tierSeed = BigInt(`0x${hashOf([seed, probe, round, tier.shortest]).slice(0, 16)}`);
      return batchesOf(tier, tierSeed, amount).map((batch) => ({ batch, position: turnOf(batch, amount, rank) }));
    })
    .sort((a, b) => a.position - b.position)
    .map(({ batch }) => batch);
}

/** Batches grow, so that a wrong translation fails soon and a right one pays for few processes. */
function batchesOf({ shortest, longest, largestBatch }: Tier, seed: bigint, amount: number): Batch[] {
  const batches: Batch[] = [];
  for (let first = 0; first < amount; ) {
    const size = Math.min(largestBatch, Math.max(32, Math.floor(first / 8)));
    batches.push({ seed, sizes: { shortest, longest }, first, count: Math.min(size, amount - first) });
    first += size;
  }
  return batches;
}

/** From 0 to 1. The dearest classes wait a little, until the cheap ones have had their chance. */
function turnOf(batch: Batch, amount: number, rank: number): number {
  const wait = (rank / LARGER.length) ** 3 / 4;
  return wait + (batch.first / amount) * (1 - 2 * wait);
}
