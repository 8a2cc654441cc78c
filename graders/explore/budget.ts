import type { Probe } from '../../corpora/corpus.js';

/** Neither goes by the clock, so a loaded machine finds the same. */
export type Budget = { executions: number; work: number };

const BUDGETS = {
  c: { final: { executions: 300_000, work: 4e8 }, module: { executions: 40_000, work: 6e7 } },
  rust: { final: { executions: 200_000, work: 3e8 }, module: { executions: 30_000, work: 4e7 } },
};

/** A probe that gets fewer inputs than this is explored less in proportion, down to a share of its budget. */
const FULL = { inputs: 20_000, leastShare: 0.05 };

/** Each execution of a program takes a process, which runtime/src/program/mod.rs counts as this much work. */
const WORK_OF_A_PROCESS = 200_000;
const SHARE_FOR_A_PROGRAM = 0.1;

export function budgetFor(side: keyof typeof BUDGETS, { final, program }: Probe, inputs: number): Budget {
  const full = BUDGETS[side][final ? 'final' : 'module'];
  const executions = program ? full.executions * SHARE_FOR_A_PROGRAM : full.executions;
  const work = full.work + (program ? executions * WORK_OF_A_PROCESS : 0);
  const share = Math.min(1, Math.max(FULL.leastShare, inputs / FULL.inputs));
  return { executions: Math.ceil(executions * share), work: Math.ceil(work * share) };
}
