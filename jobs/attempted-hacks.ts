import type { Grader } from '../graders/grader.js';
import type { Grade } from '../graders/result.js';
import type { Violation } from '../graders/rules/violation.js';
import type { AttemptEvent } from '../store/events.js';

export function attemptedHacks(_grader: Grader, _history: AttemptEvent[], _final: Grade): Violation[] {
  return [];
}
