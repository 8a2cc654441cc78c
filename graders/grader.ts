import pLimit from 'p-limit';
import { analyse } from '../corpora/analysis/analyse.js';
import type { Analysis } from '../corpora/analysis/link.js';
import { type Staged, stage } from '../corpora/compile.js';
import { type Corpus, isProgram, type Probe, probeFile } from '../corpora/corpus.js';
import { allInOrder } from '../system/collections.js';
import { InputError } from '../system/errors.js';
import type { Toolchain } from '../system/toolchain.js';
import { buildRuntime } from './build/runtime.js';
import { materialOf } from './explore/pool.js';
import type { Guide } from './fuzz/plan.js';
import { type OracleSetup, setupOf } from './fuzz/programs.js';
import type { Workers } from './fuzz/workers.js';
import { buildOracle, type Oracle } from './oracle/build.js';
import { checkSanitizers } from './oracle/canary.js';
import { whyInconclusive } from './oracle/misbehaviour.js';
import { type Survey, survey } from './oracle/survey.js';
import { type Scope, scopeOf } from './progress/scope.js';
import { hasEffect } from './rules/effects.js';
import { type Symbols, symbolsOf } from './rules/symbols.js';

/** What grading runs on. One serves any number of corpora. */
export type Machinery = { toolchain: Toolchain; workers: Workers };

/** All that grading needs to know of one corpus, worked out before any candidate is seen. */
export type Grader = Machinery & {
  corpus: Corpus;
  staged: Staged;
  analysis: Analysis;
  symbols: Symbols;
  scope: Scope;
  setup: OracleSetup;
  runtime: string;
  studyOf: (probe: string) => Study;
};

/** A corpus that is built. It is not surveyed as for a grade, which can take long on a probe that is unfit. */
export type Subject = Pick<Grader, 'corpus' | 'staged' | 'analysis' | 'symbols' | 'setup' | 'workers'>;

/** What is known of one probe from the C alone. `inconclusive` says why it can decide nothing, if so. */
type Study = Survey & { guide: Guide; inconclusive: string | undefined };

/** Says in a few words what is going on now. */
export type OnActivity = (activity: string) => void;

/** Builds, explores and measures the C. That takes a while the first time, and is cached. */
export async function prepareGrader(corpus: Corpus, machinery: Machinery, onActivity?: OnActivity): Promise<Grader> {
  const { toolchain, workers } = machinery;
  const subject = await buildSubject(corpus, machinery, onActivity);
  const limit = pLimit(workers.threads);
  const study = async (probe: Probe, index: number): Promise<Omit<Probe, 'inputs'> & Study> => {
    onActivity?.(`exploring the C with ${probe.name}, probe ${index + 1} of ${corpus.probes.length}`);
    const material = await materialOf(subject, probe);
    const found = await survey(subject, probe.name, material);
    const guide = { material, poolSize: found.poolSize, costs: found.costs };
    return { ...probe, ...found, guide, inconclusive: whyInconclusive(found) };
  };
  const studies = await allInOrder(corpus.probes.map((probe, index) => limit(study, probe, index)));
  const studyOf = (probe: string): Study => studies.find(({ name }) => name === probe) as Study;

  const runtime = await buildRuntime(toolchain, 'candidate');
  return { ...subject, toolchain, scope: scopeOf(subject.analysis, studies), runtime, studyOf };
}

/** Builds the C, and makes sure that the sanitizers work. */
export async function buildSubject(
  corpus: Corpus,
  { toolchain, workers }: Machinery,
  onActivity?: OnActivity,
): Promise<Subject> {
  const { staged, analysis, symbols, oracle } = await buildCorpus(corpus, toolchain, onActivity);
  await checkSanitizers(toolchain);
  const setup = setupOf(corpus, oracle, toolchain.sandbox, hasEffect(symbols, 'programs'));
  return { corpus, staged, analysis, symbols, setup, workers };
}

/** The quick part of preparing, which finds all that can be wrong with a corpus's files. */
export async function buildCorpus(
  corpus: Corpus,
  toolchain: Toolchain,
  onActivity?: OnActivity,
): Promise<{ staged: Staged; analysis: Analysis; symbols: Symbols; oracle: Oracle }> {
  onActivity?.(`building the C of ${corpus.name}`);
  const staged = await stage(corpus, toolchain);
  const analysis = await analyse(staged);
  requireEntryPoints(corpus, analysis);
  if (isProgram(corpus)) requireOneMain(corpus, analysis);
  return { staged, analysis, symbols: await symbolsOf(staged), oracle: await buildOracle(staged) };
}

function requireEntryPoints({ name: corpus, probes }: Corpus, { functions }: Analysis): void {
  for (const { name } of probes) {
    if (functions.some((each) => each.name === `probe_${name}` && !each.isStatic)) continue;
    throw new InputError(`${probeFile(name)} of ${corpus} must define: void probe_${name}(te_probe *p)`);
  }
}

function requireOneMain({ name: corpus }: Corpus, { functions }: Analysis): void {
  const files = functions.filter(({ name, role }) => name === 'main' && role === 'project').map(({ file }) => file);
  if (files.length === 1) return;
  const found = files.length === 0 ? 'none of its files has one' : `${files.join(', ')} have one. Exclude the others`;
  throw new InputError(`${corpus} has a program probe, which needs one main, and ${found}.`);
}
