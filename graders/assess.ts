import { isProgram } from '../corpora/corpus.js';
import { scratchFolder } from '../system/files.js';
import type { Candidate } from './candidate.js';
import type { GradeOptions } from './grade.js';
import type { Grader } from './grader.js';
import { measureQuality } from './quality/quality.js';
import type { Grade } from './result.js';

/** Adds what explains a grade, and never changes its verdict. */
export async function assess(
  grader: Grader,
  candidate: Candidate,
  grade: Grade,
  { crates, onActivity }: Pick<GradeOptions, 'crates' | 'signal' | 'onActivity'>,
): Promise<Grade> {
  const { corpus, toolchain, runtime } = grader;
  using scratch = scratchFolder();
  const crate = { toolchain, runtime, crates, folder: scratch.path, isProgram: isProgram(corpus) };
  onActivity?.('measuring its quality');
  return { ...grade, quality: await measureQuality(grader, crate, candidate, grade) };
}
