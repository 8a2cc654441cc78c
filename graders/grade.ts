import { byPath, type Probe } from '../corpora/corpus.js';
import { sum } from '../system/collections.js';
import { hashFiles, scratchFolder } from '../system/files.js';
import { count } from '../system/text.js';
import { VERSION } from '../system/version.js';
import { type Build, buildCandidate } from './build/build.js';
import type { Candidate } from './candidate.js';
import { fuzz } from './fuzz/fuzz.js';
import { programsFor } from './fuzz/programs.js';
import type { Grader, OnActivity } from './grader.js';
import { measureProgress } from './progress/progress.js';
import type { Grade, ProbeResult } from './result.js';
import { violationsOf } from './rules.js';
import { verdictOf } from './verdict.js';

export type GradeOptions = {
  seed: number;
  /** Only these run, and they decide the verdict. */
  probes?: Probe[];
  /** How many inputs each probe gets, in place of what the corpus asks for. */
  inputs?: number | ((probe: Probe) => number);
  /** Leaves out inputs longer than this, for a quick look. */
  longest?: number;
  onActivity?: OnActivity;
  onProbe?: (result: ProbeResult) => void;
};

/** Builds a candidate, salvaging what it must, fuzzes it against the C, and says how far it got. */
export async function grade(grader: Grader, candidate: Candidate, options: GradeOptions): Promise<Grade> {
  const { corpus, toolchain, runtime, scope } = grader;
  const chosen = options.probes ?? corpus.probes;
  using scratch = scratchFolder();
  const crate = { toolchain, runtime, folder: scratch.path };

  options.onActivity?.('building the Rust');
  const build = await buildCandidate(
    crate,
    candidate,
    chosen.map(({ name }) => name),
  );
  const violations = await violationsOf(crate, build.compiled);

  const probes: ProbeResult[] = [];
  for (const probe of chosen) {
    const result = await runProbe(grader, build, probe, options);
    options.onProbe?.(result);
    probes.push(result);
  }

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
    provenance: provenanceOf(grader, candidate, options.seed),
  };
}

async function runProbe(grader: Grader, build: Build, probe: Probe, options: GradeOptions): Promise<ProbeResult> {
  const { name, final } = probe;
  const notRun = (status: ProbeResult['status'], reason: string): ProbeResult => ({
    name,
    final,
    status,
    inputs: 0,
    skipped: 0,
    excluded: 0,
    exclusions: {},
    reason,
  });
  const missing = build.harness ? build.missing.get(name) : 'nothing of the crate could be built';
  if (missing) return notRun('missing', missing);
  const inconclusive = grader.inconclusive.get(name);
  if (inconclusive) return notRun('inconclusive', inconclusive);

  const wanted = countFor(probe, options);
  const programs = programsFor(grader.setup, name, { candidate: build.harness });
  const plan = { seed: options.seed, probe: name, count: wanted, longest: options.longest };
  const { counterexample, ...tally } = await fuzz(grader.workers, programs, plan, ({ phase, done }) => {
    options.onActivity?.(`${phase} ${name}, ${done.toLocaleString('en-US')} of ${count(wanted, 'input')}`);
  });

  const result = { name, final, status: 'passed' as const, ...tally, excluded: sum(Object.values(tally.exclusions)) };
  if (counterexample) return { ...result, status: 'failed', counterexample };
  if (tally.inputs === 0) return { ...result, status: 'inconclusive', reason: 'every input was skipped or excluded' };
  return tally.inputs < wanted ? { ...result, reason: 'too many inputs were skipped to reach the count' } : result;
}

function countFor(probe: Probe, { inputs = probe.inputs }: GradeOptions): number {
  return typeof inputs === 'number' ? inputs : inputs(probe);
}

function isComplete(asked: Probe[], results: ProbeResult[], options: GradeOptions): boolean {
  if (options.probes || options.longest !== undefined) return false;
  return asked.every((probe, index) => {
    const result = results[index];
    const given = result?.status === 'passed' ? result.inputs : countFor(probe, options);
    return given >= probe.inputs;
  });
}

function provenanceOf({ corpus, toolchain }: Grader, candidate: Candidate, seed: number): Grade['provenance'] {
  return {
    corpus: corpus.name,
    corpusHash: corpus.hash,
    probesHash: hashFiles(byPath(corpus.files.filter(({ role }) => role === 'probe'))),
    candidateHash: hashFiles(candidate),
    seed,
    ...toolchain.versions,
    evaluator: VERSION,
    sandboxed: toolchain.sandbox.bwrap !== null,
  };
}
