import { join } from 'node:path';
import pLimit from 'p-limit';
import { type BranchCount, branchCounts, profiledIn } from '../../corpora/analysis/coverage-map.js';
import { type ReachedLines, reachedLines } from '../../corpora/analysis/reached.js';
import { COVERAGE_FLAGS, compileObjects, type Staged } from '../../corpora/compile.js';
import { answerBatch } from '../../graders/fuzz/answers.js';
import { type Batch, inputAt, slice } from '../../graders/fuzz/inputs.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { sampleBatch } from '../../graders/fuzz/sample.js';
import { openSides } from '../../graders/fuzz/side.js';
import { BATCH_LIMIT, INSTRUMENTED_LIMIT } from '../../graders/fuzz/time-limits.js';
import type { Subject } from '../../graders/grader.js';
import { narrowTo } from '../../graders/narrow.js';
import { unitsOf } from '../../graders/oracle/build.js';
import { allInOrder, sum } from '../../system/collections.js';
import { scratchFolder } from '../../system/files.js';
import { buildLastingCoverage } from './builds.js';
import type { Coverage } from './report.js';
import type { Run, Sampling } from './sampling.js';
import { summarize } from './unreached.js';

type Reached = { lines: ReachedLines; branches: BranchCount[]; unsanitized: number };

/** Each takes a second, and most hang in the same place. */
const MOST_TIMEOUTS = 4;

/** What the final probes reach of the project's own files. */
export async function measureCoverage(subject: Subject, finals: Sampling[]): Promise<Coverage> {
  const limit = pLimit(subject.workers.threads);
  const sound = await allInOrder(finals.map((sampling) => limit(reachedBySound, subject, sampling)));
  const troubled = finals.filter(({ sample, pool }) => excludedInputs([...pool, ...sample]).length > 0);
  const probes = troubled.map(({ probe }) => probe);
  const lasting = probes.length > 0 ? await buildLastingCoverage(narrowTo(subject.staged, probes)) : '';
  const excluded = await allInOrder(troubled.map((sampling) => limit(reachedByExcluded, subject, sampling, lasting)));
  return {
    ...summarize(subject, {
      sound: sound.map(({ lines }) => lines),
      excluded,
      branches: [...(await allBranches(subject.staged)), ...sound.flatMap(({ branches }) => branches)],
    }),
    unsanitized: sum(sound.map(({ unsanitized }) => unsanitized)),
  };
}

async function reachedBySound({ staged, setup }: Subject, sampling: Sampling): Promise<Reached> {
  const { probe, sample, pool, trusted } = sampling;
  using scratch = scratchFolder();
  using sides = openSides(programsFor(setup, probe.name, { profileFolder: scratch.path }));
  for (const { batch, sound } of [...sample, ...pool]) {
    for (const [start, end] of sound)
      await answerBatch(sides, 'coverage', slice(batch, start, end), INSTRUMENTED_LIMIT);
  }
  for (const batch of trusted) await sampleBatch(sides, { ...batch, sanitize: false });

  const profiled = await profiledIn(scratch.path, join(setup.oracle.coverage, probe.name));
  return {
    lines: await reachedLines(staged, profiled),
    branches: await branchCounts(staged, profiled),
    unsanitized: sum(trusted.map(({ count }) => count)),
  };
}

async function reachedByExcluded(
  { staged, setup }: Subject,
  sampling: Sampling,
  coverage: string,
): Promise<ReachedLines> {
  const { probe, sample, pool } = sampling;
  const inputs = excludedInputs([...pool, ...sample]);
  using scratch = scratchFolder();
  const programs = programsFor({ ...setup, oracle: { ...setup.oracle, coverage } }, probe.name, {
    profileFolder: scratch.path,
  });
  const { coverage: job } = programs.jobs;
  // `%c` asks for the counters to be mapped.
  const env = { ...job?.env, LLVM_PROFILE_FILE: join(scratch.path, 'excluded%c.profraw') };
  using sides = openSides({ ...programs, jobs: { coverage: job && { ...job, env } } });
  for (const input of inputs) await sides.run('coverage', { inputs: [input], limit: BATCH_LIMIT });
  return await reachedLines(staged, await profiledIn(scratch.path, join(coverage, probe.name)));
}

function excludedInputs(runs: Run[]): Batch[] {
  let timeouts = 0;
  return runs.flatMap(({ batch, reasons }) =>
    [...reasons]
      .filter(([, reason]) => reason !== 'a timeout' || timeouts++ < MOST_TIMEOUTS)
      .map(([offset]) => inputAt(batch, offset)),
  );
}

/** An executable lacks the files that its probe never calls into, and their branches count too. */
async function allBranches(staged: Staged): Promise<BranchCount[]> {
  using scratch = scratchFolder();
  const binaries = await compileObjects(staged, unitsOf(staged.corpus), [...COVERAGE_FLAGS, '-O0'], scratch.path);
  return await branchCounts(staged, { binaries, folder: scratch.path, profiles: [] });
}
