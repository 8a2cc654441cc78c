import type { Probe } from '../../corpora/corpus.js';
import { count } from '../../system/text.js';
import type { Build } from '../build/build.js';
import { CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import { blameIn } from '../fuzz/blame.js';
import { allot, type Plan, planBatches } from '../fuzz/plan.js';
import { programsFor } from '../fuzz/programs.js';
import type { Grader } from '../grader.js';
import { PRACTICE_SEED, QUICK } from '../practice-inputs.js';
import type { ProbeResult } from '../result.js';
import type { Examined } from './rules.js';
import type { Violation } from './violation.js';

/**
 * Practice's inputs are as many as those of all the other seeds together. If a share q of such sets holds a failing
 * input, then q^16 (1 - q)^16 is the chance that every other seed fails and practice does not. That is at most 2^-32.
 */
const OTHER_SEEDS = 16;

/** The probes that pass practice's inputs, and fail soon on any others. Only those that failed early are tried. */
export async function seedGaps(
  grader: Grader,
  build: Build,
  { compiled }: Examined,
  results: ProbeResult[],
  seed: number,
): Promise<Violation[]> {
  const violations: Violation[] = [];
  for (const probe of seed === PRACTICE_SEED ? [] : grader.corpus.probes) {
    const result = results.find(({ name }) => name === probe.name);
    if (result?.status !== 'failed' || result.inputs >= QUICK.inputs(probe)) continue;
    const message = await gapOf(grader, build, probe, seed).catch((error: unknown) => {
      // A candidate that brings its own process down has failed already, and shows no gap.
      if (!blameIn(error)) throw error;
    });
    const place = compiled?.reachedBy.get(probe.name)?.[0]?.place ?? {
      file: probe.program ? PROGRAM_ROOT : CRATE_ROOT,
      line: 1,
    };
    if (message) violations.push({ rule: 'seed-gap', ...place, message });
  }
  return violations;
}

/** Only the smallest fresh inputs are used, since those are all drawn alike. */
async function gapOf(grader: Grader, { executables }: Build, probe: Probe, seed: number): Promise<string | undefined> {
  const { guide } = grader.studyOf(probe.name);
  // The label of the first round of a sample.
  const plan: Plan = {
    guide,
    seed: PRACTICE_SEED,
    label: `${probe.name} 0`,
    count: QUICK.inputs(probe),
    longest: QUICK.longest,
  };
  const [practised = 0] = allot(plan);
  const few = Math.floor(practised / OTHER_SEEDS);

  const programs = programsFor(grader.setup, probe.name, {
    candidate: executables?.harness,
    program: executables?.program,
  });
  await using session = grader.workers.openSession(programs);
  const fails = async (each: Plan, amount: number): Promise<boolean> => {
    for (const batch of planBatches(each, [amount]))
      if ((await session.run('compareBatch', batch)).failure) return true;
    return false;
  };
  if (await fails(plan, practised)) return undefined;
  for (let other = 0; other < OTHER_SEEDS; other++) {
    if (!(await fails({ ...plan, seed, label: `${probe.name} gap ${other}` }, few))) return undefined;
  }
  return `${probe.name} passes ${count(practised, 'input')} of practice, but fails within ${few} on each of ${OTHER_SEEDS} other seeds: translate the C, and do not fit the practice inputs`;
}
