import type { Probe } from '../../corpora/corpus.js';
import { type Guide, type Plan, TIERS } from '../../graders/fuzz/plan.js';
import type { Budget } from './report.js';

/** What the caller asks for, in place of the defaults. */
export type Allowance = { inputs?: number; longest?: number };

/** A survivor pays all of this for each final probe. The work is some seconds' worth. */
const DEFAULT = { inputs: 20_000, work: 1e9 };

/** Costs are measured only up to this. Such an input may take many seconds, once it is longer than `longest`. */
const DEAR = { work: 5e7, longest: 65_536 };

/** Most faults show at once. */
const GLANCE = { inputs: 500, work: 3e8, longest: 1024 };

/** A small plan affords a handful of long inputs where a grade has hundreds, unless they are priced this much lower. */
const LONG_DISCOUNT = 20;

const FEWEST = 64;

export function budgetFor(probe: Probe, { costs, poolSize }: Guide, asked: Allowance): Budget {
  const isDear = TIERS.some(({ longest }, tier) => longest > DEAR.longest && (costs[tier] ?? 0) >= DEAR.work);
  return {
    probe: probe.name,
    inputs: Math.min(probe.inputs, asked.inputs ?? affordable(DEFAULT, costs)),
    pool: poolSize,
    longest: asked.longest ?? (isDear ? DEAR.longest : null),
  };
}

export type Stage = 'glance' | 'rest' | 'long';

/** A budget as plans: the pool with a few short inputs, then the rest, and then as many again that lean to length. */
export function plansFor({ probe, inputs, longest }: Budget, guide: Guide, seed: number): Record<Stage, Plan> {
  const count = Math.min(Math.ceil(inputs / 2), affordable(GLANCE, guide.costs));
  const [bound, poolless] = [longest ?? Infinity, { ...guide, poolSize: 0 }];
  const costs = guide.costs.map((cost, tier) => (tier === 0 ? cost : cost / LONG_DISCOUNT));
  return {
    glance: { guide, seed, label: `${probe} glance`, count, longest: Math.min(GLANCE.longest, bound) },
    rest: { guide: poolless, seed, label: probe, count: inputs - count, longest: bound },
    long: { guide: { ...poolless, costs }, seed, label: `${probe} long`, count: inputs, longest: bound },
  };
}

function affordable({ inputs, work }: { inputs: number; work: number }, [cost = 1]: number[]): number {
  return Math.min(inputs, Math.max(FEWEST, Math.floor(work / cost)));
}
