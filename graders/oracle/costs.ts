import { planBatches, TIERS } from '../fuzz/plan.js';
import type { Sides } from '../fuzz/side.js';
import { BATCH_LIMIT } from '../fuzz/time-limits.js';

/** A tier that is dearer than this gets only what it is guaranteed, so how much dearer does not matter. */
const DEAREST = 5e7;

/** How runtime/c/explore.c ends an input that passes the limit on its work. */
export const OVERWORKED = 114;

const ENOUGH = { work: 1e7, inputs: 512 };

/** What running any input costs, in the unit of work. */
const OVERHEAD = 50;

/** Work that libc does is not metered. This much time for one unit gives it away, and ordinary code is far below. */
const SUSPICIOUS = { nanosPerUnit: 500, cpuMs: 200 };

/** The work that one input of each tier takes the C. It is counted, not timed, so that plans never vary. */
export async function measureCosts(sides: Sides, material: string): Promise<number[]> {
  const costs: number[] = [];
  for (const [tier, { shortest }] of TIERS.entries()) {
    const smallerIsDear = shortest > 0 && (costs.at(-1) ?? 0) > DEAREST / 4;
    costs.push(smallerIsDear ? DEAREST : await costOf(sides, material, tier));
  }
  return costs;
}

async function costOf(sides: Sides, material: string, tier: number): Promise<number> {
  const plan = { guide: { material, poolSize: 0, costs: [] }, seed: 0, label: 'costs', count: 1 };
  const amounts = TIERS.map((_, index) => Number(index === tier));
  let [inputs, work] = [0, 0];
  for (let count = 2; work < ENOUGH.work && inputs < ENOUGH.inputs; count *= 4) {
    const batches = planBatches(plan, amounts).map((batch) => ({ ...batch, first: inputs, count }));
    const reply = await sides.run('exploring', { inputs: batches, limit: BATCH_LIMIT, workLimit: DEAREST });
    inputs += Math.max(1, reply.begun);
    const { ending } = reply;
    const wasGivenUp = ending?.type === 'timeout' || (ending?.type === 'exit' && ending.code === OVERWORKED);
    work += reply.work + (wasGivenUp ? DEAREST : 0);
    if (reply.cpuMs > SUSPICIOUS.cpuMs && reply.cpuMs * 1e6 > reply.work * SUSPICIOUS.nanosPerUnit) work += DEAREST;
  }
  return Math.ceil(work / inputs) + OVERHEAD;
}
