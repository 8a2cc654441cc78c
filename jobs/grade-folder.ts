import { type Corpus, findProbes, isProgram } from '../corpora/corpus.js';
import { type AssessOptions, assess } from '../graders/assess.js';
import { fetchCrates } from '../graders/build/crates.js';
import { CRATE_ROOT, readCandidate } from '../graders/candidate.js';
import { type GradeOptions, grade } from '../graders/grade.js';
import { prepareGrader } from '../graders/grader.js';
import type { Grade } from '../graders/result.js';
import { findCounterexample, putCounterexamples } from '../store/counterexamples.js';
import { openStore } from '../store/open.js';
import type { Store } from '../store/schema.js';
import { verdictSeed } from '../store/seed.js';
import { InputError } from '../system/errors.js';
import { findCorpus } from './find-corpus.js';
import { type MachineOptions, startMachinery } from './machinery.js';

export type GradeFolderOptions = MachineOptions &
  Pick<GradeOptions, 'onActivity' | 'onProbe'> &
  Pick<AssessOptions, 'speed'> & {
    /** Only these probes run, and they decide the verdict. */
    probes?: string[];
    /** The count for each probe, in place of what the corpus asks for. */
    inputs?: number;
    /** In place of the store's verdict seed. */
    seed?: number;
    /** The id of a stored counterexample. Only that input runs. */
    replay?: string;
    /** Crates that the candidate may depend on, as NAME@VERSION. */
    allowCrates?: string[];
  };

/** Grades the candidate in a folder against a corpus, given by catalog name or path. */
export async function gradeFolder(
  corpusName: string,
  folder: string,
  options: GradeFolderOptions = {},
): Promise<Grade> {
  const { onActivity, onProbe, speed, allowCrates = [] } = options;
  const candidate = await readCandidate(folder);
  const corpus = await findCorpus(corpusName, options);
  if (!(CRATE_ROOT in candidate || isProgram(corpus))) {
    throw new InputError(`${folder} is not a candidate: it has no ${CRATE_ROOT}, and ${corpus.name} is no program.`);
  }
  const probes = options.probes?.length ? findProbes(corpus, options.probes) : undefined;
  await using store = await openStore();
  const seed = options.seed ?? (await verdictSeed(store, corpus.hash));
  const inputs =
    options.replay === undefined ? { probes, inputs: options.inputs } : await replayOf(store, corpus, options.replay);

  await using machinery = await startMachinery(options);
  if (allowCrates.length > 0) onActivity?.(`fetching ${allowCrates.join(', ')}`);
  const crates = allowCrates.length > 0 ? await fetchCrates(machinery.toolchain, allowCrates) : undefined;
  const grader = await prepareGrader(corpus, machinery, onActivity);
  const result = await grade(grader, candidate, { seed, ...inputs, crates, onActivity, onProbe });
  await putCounterexamples(store, result);
  return result.probes.length < corpus.probes.length
    ? result
    : await assess(grader, candidate, result, { crates, speed, onActivity });
}

async function replayOf(
  store: Store,
  corpus: Corpus,
  id: string,
): Promise<Pick<GradeOptions, 'probes' | 'inputs' | 'earlier'>> {
  const { probe, counterexample } = await findCounterexample(store, corpus.name, id);
  return { probes: findProbes(corpus, [probe]), inputs: 0, earlier: new Map([[probe, [counterexample]]]) };
}
