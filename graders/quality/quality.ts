import type { Crate } from '../build/cargo.js';
import type { Candidate } from '../candidate.js';
import type { Grader } from '../grader.js';
import type { Grade } from '../result.js';
import type { Quality } from './result.js';

export async function measureQuality(
  _grader: Grader,
  _crate: Crate,
  _candidate: Candidate,
  _grade: Grade,
): Promise<Quality | undefined> {
  return undefined;
}
