import type { Probe } from '../corpora/corpus.js';
import { whole } from '../system/figures.js';
import { count } from '../system/text.js';
import type { Build } from './build/build.js';
import { aimAt, type Target } from './explore/aim.js';
import { blameIn } from './fuzz/blame.js';
import { type Fuzzed, fuzz } from './fuzz/fuzz.js';
import type { Plan } from './fuzz/plan.js';
import { type Programs, programsFor } from './fuzz/programs.js';
import type { Grader, OnActivity } from './grader.js';
import { whyInconclusive } from './oracle/misbehaviour.js';
import type { Counterexample, ProbeResult } from './result.js';
import { runWorkloads } from './run-workloads.js';

export type ProbeRun = Pick<Plan, 'seed' | 'count' | 'longest'> & {
  build: Build;
  isRough?: boolean;
  /** Whether the probe's workloads are compared too, once all else passes. */
  workloads?: boolean;
  /** Tried before anything else. With a count of 0, nothing else is. */
  earlier: Counterexample[];
  /** Called only if all else passes, since it may have to build the candidate again. */
  target: () => Promise<Target>;
  onActivity?: OnActivity;
};

type Outcome = Omit<ProbeResult, 'name' | 'final'>;

const NOTHING: Fuzzed = {
  inputs: 0,
  distinct: 0,
  exhaustive: false,
  extra: 0,
  extraExcluded: 0,
  skipped: 0,
  excluded: 0,
  exclusions: {},
};

/** Fewer exclusions than this say nothing of how often the C misbehaves. */
const ENOUGH_EXCLUSIONS = 16;

/** Finds out whether a candidate passes one probe. */
export async function runProbe(grader: Grader, probe: Probe, run: ProbeRun): Promise<ProbeResult> {
  const { name, final } = probe;
  const { build } = run;
  const missing = build.executables ? build.missing.get(name) : 'nothing of the crate could be built';
  if (missing) return { name, final, status: 'missing', ...NOTHING, reason: missing };
  const { inconclusive } = grader.studyOf(name);
  if (inconclusive) return { name, final, status: 'inconclusive', ...NOTHING, reason: inconclusive };

  try {
    return { name, final, ...(await compare(grader, probe, run)) };
  } catch (error) {
    const reason = blameIn(error);
    if (!reason) throw error;
    return { name, final, status: 'failed', ...NOTHING, reason };
  }
}

async function compare(grader: Grader, probe: Probe, run: ProbeRun): Promise<Outcome> {
  const { name } = probe;
  const { build, seed, longest, onActivity } = run;
  const { guide } = grader.studyOf(name);
  const programs = programsFor(grader.setup, name, {
    candidate: build.executables?.harness,
    program: build.executables?.program,
  });
  const retried = await retryAll(grader, programs, run.earlier);
  if (retried.counterexample || run.count === 0) return judge(retried, retried.inputs);

  const plan: Plan = { guide, seed, label: name, count: run.count, longest };
  const fuzzed = await fuzz(grader.workers, programs, {
    plan,
    isRough: run.isRough,
    onProgress: (phase, done) => onActivity?.(`${phase} ${name}, ${whole(done)} of ${count(plan.count, 'input')}`),
    async aim() {
      onActivity?.(`exploring the Rust with ${name}`);
      return await aimAt(grader, probe, plan, await run.target());
    },
  });
  const isDecided = fuzzed.counterexample || !run.workloads;
  return judge(isDecided ? fuzzed : await runWorkloads(grader, programs, fuzzed, run), plan.count);
}

async function retryAll({ workers }: Grader, programs: Programs, earlier: Counterexample[]): Promise<Fuzzed> {
  await using session = workers.openSession(programs);
  let tried = NOTHING;
  for (const each of earlier) {
    const { counterexample, excluded } = await session.run('retry', each);
    if (!excluded) tried = { ...tried, inputs: tried.inputs + 1, distinct: tried.inputs + 1 };
    if (counterexample) return { ...tried, counterexample };
  }
  return tried;
}

function judge(fuzzed: Fuzzed, wanted: number): Outcome {
  if (fuzzed.counterexample) return { status: 'failed', ...fuzzed };
  // The survey's sample is small. Every exclusion excuses the candidate, so what they came to is checked too.
  const misbehaves = fuzzed.excluded >= ENOUGH_EXCLUSIONS ? whyInconclusive(fuzzed) : undefined;
  const reason = fuzzed.inputs === 0 ? 'every input was skipped or excluded' : misbehaves;
  if (reason) return { status: 'inconclusive', ...fuzzed, reason };
  const isShort = fuzzed.inputs < wanted && !fuzzed.exhaustive;
  return { status: 'passed', ...fuzzed, ...(isShort && { reason: 'too many inputs were skipped to reach the count' }) };
}
