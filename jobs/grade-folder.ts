import { findProbes, loadCorpus } from '../corpora/corpus.js';
import { readCandidate } from '../graders/candidate.js';
import { type GradeOptions, grade } from '../graders/grade.js';
import { prepareGrader } from '../graders/grader.js';
import type { Grade } from '../graders/result.js';
import { openStore } from '../store/open.js';
import { verdictSeed } from '../store/seed.js';
import { type MachineOptions, startMachinery } from './machinery.js';

export type GradeFolderOptions = MachineOptions &
  Pick<GradeOptions, 'onActivity' | 'onProbe'> & {
    /** Only these probes run, and they decide the verdict. */
    probes?: string[];
    /** The count for each probe, in place of what the corpus asks for. */
    inputs?: number;
    /** In place of the store's verdict seed. */
    seed?: number;
  };

/** Grades the candidate in a folder against a corpus, given by catalog name or path. */
export async function gradeFolder(
  corpusName: string,
  folder: string,
  options: GradeFolderOptions = {},
): Promise<Grade> {
  const { inputs, onActivity, onProbe } = options;
  const candidate = await readCandidate(folder);
  const corpus = await loadCorpus(corpusName, { onActivity });
  const probes = options.probes?.length ? findProbes(corpus, options.probes) : undefined;
  const seed = options.seed ?? (await storedSeed(corpus.hash));

  await using machinery = await startMachinery(options);
  const grader = await prepareGrader(corpus, machinery, onActivity);
  return await grade(grader, candidate, { seed, probes, inputs, onActivity, onProbe });
}

async function storedSeed(corpusHash: string): Promise<number> {
  await using store = await openStore();
  return await verdictSeed(store, corpusHash);
}
