import type { Batch } from '../fuzz/inputs.js';
import type { Guide } from '../fuzz/plan.js';
import type { Sides } from '../fuzz/side.js';
import { BATCH_LIMIT } from '../fuzz/time-limits.js';
import type { Budget } from './budget.js';

export type Exploring = Budget & Omit<Guide, 'costs'> & { folder: string; seed: number };

/** `kept` reached something new. `fatal` ended the process, or took too long. */
export type Finds = { kept: Uint8Array[]; fatal: Uint8Array[] };

/** An input may take this share of the work, so this many that hang spend it all. */
const MOST_RESTARTS = 12;
const WORK_OF_A_TIMEOUT = 1e8;
const PATIENCE = 30_000;

/** Runs libFuzzer on the exploring side, from the pool onwards. */
export async function explore(sides: Sides, exploring: Exploring): Promise<Finds> {
  const { material, poolSize, folder, seed } = exploring;
  const workLimit = Math.ceil(exploring.work / MOST_RESTARTS);
  const fatal: Buffer[] = [];
  let kept: Buffer[] = [];
  let [executions, work] = [0, 0];

  while (fatal.length < MOST_RESTARTS && executions < exploring.executions && work < exploring.work) {
    const common = { material, seed: BigInt(seed), sizes: { shortest: 0, longest: 64 }, first: executions };
    const pool: Batch = { ...common, origin: 'pool', count: Math.max(0, poolSize - executions) };
    const stream: Batch = { ...common, origin: 'fresh', count: exploring.executions };
    const left = { executions: exploring.executions - executions, work: exploring.work - work };
    const reply = await sides.run('exploring', {
      inputs: [pool, stream],
      limit: BATCH_LIMIT,
      workLimit,
      // libFuzzer takes a seed of 0 for the clock's.
      explore: { ...left, folder, patience: PATIENCE, seed: ((seed + fatal.length) % 0x7fff_ffff) + 1 },
    });
    kept = reply.finds;
    if (!reply.ending) break;
    fatal.push(reply.lastTape);
    executions += reply.begun;
    // A timeout did work that no meter saw.
    work += reply.work + (reply.ending.type === 'timeout' ? WORK_OF_A_TIMEOUT : 0);
  }
  return { kept: kept.sort((a, b) => a.length - b.length || a.compare(b)), fatal };
}
