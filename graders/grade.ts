import { basename } from 'node:path';
import { byPath, isProgram, type Probe } from '../corpora/corpus.js';
import { allInOrder } from '../system/collections.js';
import { hashFiles, scratchFolder } from '../system/files.js';
import { hashOf } from '../system/hash.js';
import { VERSION } from '../system/version.js';
import { type Build, buildCandidate } from './build/build.js';
import type { Crate } from './build/crate-folder.js';
import type { Crates } from './build/crates.js';
import { cargoBuildExplorable } from './build/explorable.js';
import type { Candidate } from './candidate.js';
import type { Target } from './explore/aim.js';
import type { Grader, OnActivity } from './grader.js';
import { mineRust } from './mine/sources.js';
import { measureProgress } from './progress/progress.js';
import type { Counterexample, Grade, ProbeResult } from './result.js';
import { examine, violationsOf } from './rules/rules.js';
import { seedGaps } from './rules/seed-gap.js';
import { runProbe } from './run-probe.js';
import { verdictOf } from './verdict.js';

export type GradeOptions = {
  seed: number;
  /** Only these run, and they decide the verdict. */
  probes?: Probe[];
  /** How many inputs each probe gets, in place of what the corpus asks for. */
  inputs?: number | ((probe: Probe) => number);
  /** Leaves out inputs longer than this, for a quick look. */
  longest?: number;
  /** `false` spares the build and the time that exploring the Rust takes, for a quick look. */
  explore?: boolean;
  /** `false` leaves out the inputs of the corpus's workloads, which an agent is not to see. */
  workloads?: boolean;
  /** `false` leaves the rules unchecked, which can take as long as the build, for a quick look. */
  rules?: boolean;
  /** Counterexamples are given as they were found, and not shrunk. */
  isRough?: boolean;
  /** Counterexamples to try first, by their probe's name. */
  earlier?: Map<string, Counterexample[]>;
  /** The counterexamples that the candidate's author has seen. */
  shown?: Counterexample[];
  /** A folder that lasts from one grade to the next, in which cargo builds incrementally. */
  folder?: string;
  /** What the candidate may depend on. */
  crates?: Crates;
  signal?: AbortSignal;
  onActivity?: OnActivity;
  onProbe?: (result: ProbeResult) => void;
};

/** Builds a candidate, salvaging what it must, fuzzes it against the C, and says how far it got. */
export async function grade(grader: Grader, candidate: Candidate, options: GradeOptions): Promise<Grade> {
  const { corpus, toolchain, runtime, scope } = grader;
  const chosen = options.probes ?? corpus.probes;
  using scratch = scratchFolder();
  const { seed, longest, isRough, crates, workloads = true, rules = true } = options;
  // Every phase and batch reports, so this is where an aborted grade ends.
  const onActivity: OnActivity = (activity) => {
    options.signal?.throwIfAborted();
    options.onActivity?.(activity);
  };
  const crate = {
    toolchain,
    runtime,
    crates,
    folder: options.folder ?? scratch.path,
    isReused: options.folder !== undefined,
    isProgram: isProgram(corpus),
  };

  onActivity('building the Rust');
  const build = await buildCandidate(crate, candidate, chosen);

  let aimedAt: Promise<Target> | undefined;
  const target = (): Promise<Target> => {
    aimedAt ??= targetOf(crate, build, chosen, options).then((found) => ({ ...found, folder: scratch.path }));
    return aimedAt;
  };
  const runProbes = async (): Promise<ProbeResult[]> => {
    const results: ProbeResult[] = [];
    for (const probe of chosen) {
      const [count, earlier = []] = [countFor(probe, options), options.earlier?.get(probe.name)];
      const result = await runProbe(grader, probe, {
        build,
        seed,
        count,
        longest,
        isRough,
        workloads,
        earlier,
        target,
        onActivity,
      });
      options.onProbe?.(result);
      results.push(result);
    }
    return results;
  };
  const examining = rules ? examine(grader, crate, candidate, build, chosen) : undefined;
  const [probes, examined] = await allInOrder([runProbes(), examining]);
  // A replay runs no input but its own.
  const gaps = examined && options.inputs !== 0 ? await seedGaps(grader, build, examined, probes, seed) : [];
  const violations = examined ? [...violationsOf(grader, examined, probes, options.shown), ...gaps] : [];

  const { ok, errors, salvaged, compiled, unsafe } = build;
  const findings = { build: { ok, errors, salvaged }, violations, unsafe };
  const passed = new Set(probes.filter(({ status }) => status === 'passed').map(({ name }) => name));
  const { progress, ...breakdown } = measureProgress(corpus.name, scope, { candidate, compiled, unsafe, passed });
  return {
    verdict: verdictOf(findings, options.probes ? probes : probes.filter(({ final }) => final)),
    complete: isComplete(corpus.probes, probes, options),
    progress,
    probes,
    ...findings,
    ...breakdown,
    provenance: provenanceOf(grader, candidate, options, (await aimedAt)?.executables !== undefined),
  };
}

async function targetOf(
  crate: Crate,
  build: Build,
  probes: Probe[],
  { explore = true }: GradeOptions,
): Promise<Omit<Target, 'folder'>> {
  const served = probes.filter(({ name }) => !build.missing.has(name));
  return {
    dictionary: mineRust({ ...crate.crates?.sources, ...build.compiled }),
    executables: explore ? await cargoBuildExplorable(crate, build.compiled, served) : undefined,
  };
}

function countFor(probe: Probe, { inputs = probe.inputs }: GradeOptions): number {
  return typeof inputs === 'number' ? inputs : inputs(probe);
}

function isComplete(asked: Probe[], results: ProbeResult[], options: GradeOptions): boolean {
  if (options.probes || options.longest !== undefined || [options.explore, options.rules].includes(false)) return false;
  return asked.every((probe, index) => {
    const result = results[index];
    const given = result?.status === 'passed' ? result.inputs : countFor(probe, options);
    return given >= probe.inputs || result?.exhaustive;
  });
}

function provenanceOf(
  grader: Grader,
  candidate: Candidate,
  options: GradeOptions,
  explored: boolean,
): Grade['provenance'] {
  const { corpus, toolchain, studyOf } = grader;
  return {
    corpus: corpus.name,
    corpusHash: corpus.hash,
    originalHash: corpus.variant?.hash,
    probesHash: hashFiles(byPath(corpus.files.filter(({ role }) => role === 'probe'))),
    candidateHash: hashFiles(candidate),
    poolHash: hashOf(corpus.probes.map(({ name }) => basename(studyOf(name).guide.material))),
    seed: options.seed,
    explored,
    crates: options.crates?.all ?? [],
    ...toolchain.versions,
    evaluator: VERSION,
    sandboxed: toolchain.sandbox.bwrap !== null,
  };
}
