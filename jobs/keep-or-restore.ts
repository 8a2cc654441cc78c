import type { Candidate } from '../graders/candidate.js';
import { type GradeOptions, grade } from '../graders/grade.js';
import type { Grader } from '../graders/grader.js';
import type { Counterexample, Grade } from '../graders/result.js';
import type { AttemptEvent } from '../store/events.js';
import { hashFiles } from '../system/files.js';
import { crateIn, type Held } from './hold.js';

/** `choice` makes `candidate` the log's last snapshot, and says why. It is to be recorded together with the grade. */
export type Kept = { candidate: Candidate; graded: Grade; choice: AttemptEvent[] };

/**
 * Grades what an attempt's agent left. If an optimising step left it not solved, the crate from before that step takes
 * its place. Each verdict chooses anew, since a regrade may have a mended corpus or grader.
 */
export async function gradeKept(grader: Grader, attempt: Held, options: GradeOptions): Promise<Kept> {
  const { history } = attempt;
  const crateBefore = (index: number): Candidate => crateIn(history.slice(0, index));
  const keep = (candidate: Candidate, graded: Grade, ...why: AttemptEvent[]): Kept => {
    // A snapshot of the same crate again would take its judgement away.
    const isLast = hashFiles(candidate) === hashFiles(attempt.crate());
    return { candidate, graded, choice: isLast ? why : [...why, { type: 'snapshot', files: candidate }] };
  };

  const step = history.findIndex((event) => event.type === 'step' && event.isOptimising);
  if (step < 0) return keep(attempt.crate(), await grade(grader, attempt.crate(), options));

  const restoring = history.findIndex(({ type }) => type === 'restored');
  const [before, optimised] = [crateBefore(step), crateBefore(restoring < 0 ? history.length : restoring)];
  const graded = await grade(grader, optimised, { ...options, earlier: refutationsIn(history) });
  // An error is ours, and says nothing against the step.
  const stands = graded.verdict === 'solved' || graded.verdict === 'error';
  if (stands || hashFiles(before) === hashFiles(optimised)) return keep(optimised, graded);

  options.onActivity?.('grading the crate from before the optimising step');
  return keep(before, await grade(grader, before, options), { type: 'restored', refused: graded });
}

/** So that a regrade on other inputs does not bring back what is known to be wrong. */
function refutationsIn(history: AttemptEvent[]): Map<string, Counterexample[]> {
  const { probes = [] } = history.findLast((event) => event.type === 'restored')?.refused ?? {};
  return new Map(probes.map(({ name, counterexample }) => [name, counterexample ? [counterexample] : []]));
}
