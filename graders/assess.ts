import { isProgram } from '../corpora/corpus.js';
import { scratchFolder } from '../system/files.js';
import type { Candidate } from './candidate.js';
import type { GradeOptions } from './grade.js';
import type { Grader } from './grader.js';
import { measureQuality } from './quality/quality.js';
import type { Grade } from './result.js';
import { measureSpeed } from './speed/speed.js';

export type AssessOptions = Pick<GradeOptions, 'crates' | 'signal' | 'onActivity'> & {
  /** `false` spares the build and the seconds that measuring speed takes. */
  speed?: boolean;
};

/** Adds what explains a grade, and never changes its verdict. */
export async function assess(
  grader: Grader,
  candidate: Candidate,
  grade: Grade,
  { crates, speed = true, signal, onActivity }: AssessOptions,
): Promise<Grade> {
  const { corpus, toolchain, runtime } = grader;
  using scratch = scratchFolder();
  const crate = { toolchain, runtime, crates, folder: scratch.path, isProgram: isProgram(corpus) };
  onActivity?.('measuring its quality');
  const assessed = { ...grade, quality: await measureQuality(grader, crate, candidate, grade) };
  const isRight = grade.verdict === 'solved' || grade.verdict === 'unsafe';
  if (!speed || !isRight) return assessed;
  return { ...assessed, speed: await measureSpeed(grader, crate, candidate, { signal, onActivity }) };
}
