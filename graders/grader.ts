import { analyse } from '../corpora/analysis/analyse.js';
import type { Analysis } from '../corpora/analysis/link.js';
import { type Staged, stage } from '../corpora/compile.js';
import { type Corpus, probeFile } from '../corpora/corpus.js';
import { InputError } from '../system/errors.js';
import type { Toolchain } from '../system/toolchain.js';
import { buildRuntime } from './build/runtime.js';
import type { OracleSetup } from './fuzz/programs.js';
import type { Workers } from './fuzz/workers.js';
import { buildOracle, type Oracle } from './oracle/build.js';
import { checkSanitizers } from './oracle/canary.js';
import { survey, whyInconclusive } from './oracle/survey.js';
import { type Scope, scopeOf } from './progress/scope.js';

/** What grading runs on. One serves any number of corpora. */
export type Machinery = { toolchain: Toolchain; workers: Workers };

/** All that grading needs to know of one corpus, worked out before any candidate is seen. */
export type Grader = Machinery & {
  corpus: Corpus;
  analysis: Analysis;
  scope: Scope;
  setup: OracleSetup;
  runtime: string;
  /** Why a probe cannot decide anything, by its name. */
  inconclusive: Map<string, string>;
};

/** Says in a few words what is going on now. */
export type OnActivity = (activity: string) => void;

/** Builds and measures the C. That takes a while the first time, and is cached. */
export async function prepareGrader(corpus: Corpus, machinery: Machinery, onActivity?: OnActivity): Promise<Grader> {
  const { toolchain, workers } = machinery;
  const { staged, analysis, oracle } = await buildCorpus(corpus, toolchain, onActivity);
  await checkSanitizers(toolchain);
  const setup = { oracle, sandbox: toolchain.sandbox, waive: corpus.waive };

  const surveyed = [];
  const inconclusive = new Map<string, string>();
  for (const [index, probe] of corpus.probes.entries()) {
    onActivity?.(`measuring the C with ${probe.name}, probe ${index + 1} of ${corpus.probes.length}`);
    const result = await survey(staged, setup, workers, probe.name);
    const reason = whyInconclusive(result);
    if (reason) inconclusive.set(probe.name, reason);
    surveyed.push({ ...probe, ...result });
  }

  const runtime = await buildRuntime(toolchain, 'candidate');
  return { ...machinery, corpus, analysis, scope: scopeOf(analysis, surveyed), setup, runtime, inconclusive };
}

/** The quick part of preparing, which finds all that can be wrong with a corpus's files. */
export async function buildCorpus(
  corpus: Corpus,
  toolchain: Toolchain,
  onActivity?: OnActivity,
): Promise<{ staged: Staged; analysis: Analysis; oracle: Oracle }> {
  onActivity?.(`building the C of ${corpus.name}`);
  const staged = await stage(corpus, toolchain);
  const analysis = await analyse(staged);
  requireEntryPoints(corpus, analysis);
  return { staged, analysis, oracle: await buildOracle(staged) };
}

function requireEntryPoints({ name: corpus, probes }: Corpus, { functions }: Analysis): void {
  for (const { name } of probes) {
    if (functions.some((each) => each.name === `probe_${name}` && !each.isStatic)) continue;
    throw new InputError(`${probeFile(name)} of ${corpus} must define: void probe_${name}(te_probe *p)`);
  }
}
