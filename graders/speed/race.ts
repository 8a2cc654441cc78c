import type { Probe } from '../../corpora/corpus.js';
import { EvaluatorError } from '../../system/errors.js';
import { describeEnding } from '../fuzz/counterexample.js';
import { DIGEST_BYTES, differences } from '../fuzz/digests.js';
import { reasonToExclude } from '../fuzz/exclude.js';
import { inputAt } from '../fuzz/inputs.js';
import { type OracleSetup, programsFor } from '../fuzz/programs.js';
import type { Cost } from '../fuzz/protocol.js';
import { openSides } from '../fuzz/side.js';
import type { Contestants } from './builds.js';
import type { WorkloadInputs } from './inputs.js';
import { type Estimate, estimateRatio, intervalOf, median } from './statistics.js';
import { type TimedRun, timedRun } from './timed-run.js';

export type Race = { setup: OracleSetup; probe: Probe; contestants: Contestants; inputs: WorkloadInputs };

export type RaceResult = { estimate: Estimate; pairs: number; c: Cost; rust: Cost };

type Side = keyof Contestants;

/** Rounds go on until the interval's ends are this close to the ratio. */
const TIGHT = 0.025;
const ROUNDS = { least: 4, most: 20 };

/** No round starts once the runs have taken this much, so a slow workload or candidate gets fewer. */
const BUDGET_MS = 6000;

/** Times one workload in rounds of C, Rust, Rust, C, in which a drift of the machine cancels. A wrong run is an error. */
export async function race(course: Race, onRound: (round: number) => void): Promise<RaceResult> {
  const runs: Record<Side, Cost[]> = { c: [], rust: [] };
  const began = performance.now();
  for (let round = 1, cpuMs = 0; ; round++) {
    onRound(round);
    for (const side of ['c', 'rust', 'rust', 'c'] as const) {
      const cost = await verifiedRun(course, side);
      runs[side].push(cost);
      cpuMs += cost.cpuMs;
    }
    const estimate = estimateRatio(runs.c.map((c, at) => ({ c: c.cpuMs, rust: (runs.rust[at] as Cost).cpuMs })));
    const isTight = round >= ROUNDS.least && intervalOf(estimate).high <= estimate.ratio * (1 + TIGHT);
    // A candidate that sleeps takes no CPU time.
    const isSpent = cpuMs >= BUDGET_MS || performance.now() - began >= 20 * BUDGET_MS;
    if (isTight || isSpent || round === ROUNDS.most) {
      return { estimate, pairs: 2 * round, c: typical(runs.c), rust: typical(runs.rust) };
    }
  }
}

async function verifiedRun(course: Race, side: Side): Promise<Cost> {
  const { setup, probe, contestants, inputs } = course;
  const run = await timedRun(programsFor(setup, probe.name, contestants[side](probe)), inputs);
  const who = side === 'c' ? 'the optimised C' : 'the plain build of the Rust';
  const [wrong = run.ending ? run.digests.length / DIGEST_BYTES : undefined] = differences(run.digests, inputs.digests);
  // As in a grade, a translation need not keep the C's state from one input to the next.
  if (wrong === undefined || (!run.ending && run.digests.equals(await inputs.digestsAlone()))) return run;
  using oracle = openSides(programsFor(setup, probe.name));
  const excuse = await reasonToExclude(oracle, inputAt(inputs.drawn, Math.min(wrong, inputs.drawn.count - 1)));
  const fault = excuse ? `the C has no answer to rely on (${excuse})` : `${who} ${describeFault(run, wrong)}`;
  throw new EvaluatorError(`in input ${wrong + 1}, ${fault}`);
}

function describeFault({ digests, ending }: TimedRun, wrong: number): string {
  if (wrong < digests.length / DIGEST_BYTES) return 'gives another result than the oracle';
  return ending?.type === 'timeout' ? 'hangs' : describeEnding(ending);
}

function typical(runs: Cost[]): Cost {
  return { cpuMs: median(runs.map(({ cpuMs }) => cpuMs)), peakBytes: median(runs.map(({ peakBytes }) => peakBytes)) };
}
