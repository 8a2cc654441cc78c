import { grade } from '../graders/grade.js';
import { PRACTICE_SEED, THOROUGH } from '../graders/practice-inputs.js';
import { ofType, type StopReason } from './events.js';
import type { Task } from './task.js';

/**
 * The agent of a submission, whose crate is in the log already. It finds the counterexamples that the submitter may
 * see, which the verdict's are not. They stay inside the grade: as events they would count as seen by the crate's author.
 */
export async function practiseOnce({ log, inTurn, onActivity, signal, ...task }: Task): Promise<StopReason> {
  if (ofType(log.events, 'grade').length > 0) return 'finished';
  const grader = await task.grader();
  const practice = { ...THOROUGH, seed: PRACTICE_SEED, explore: false, workloads: false, rules: false };
  const result = await inTurn(() => grade(grader, log.crate, { ...practice, onActivity, signal }));
  await log.record({ type: 'grade', grade: result, provisional: true });
  return 'finished';
}
