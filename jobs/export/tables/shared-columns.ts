import { modelOf } from '../../../agent/settings.js';
import type { Progress } from '../../../graders/result.js';
import type { Logged } from '../../../store/logged.js';
import type { Columns } from './table.js';

export const SUBJECT: Columns<{ attempt: Logged }> = {
  run: ['text', ({ attempt }) => attempt.run],
  corpus: ['text', ({ attempt }) => attempt.assignment.corpus.name],
  agent: ['text', ({ attempt }) => attempt.assignment.settings.agent],
  model: ['text', ({ attempt }) => modelOf(attempt.assignment.settings)],
};

/** With the subject, so that a table can be grouped without a join. */
export const OF_ATTEMPT: Columns<{ attempt: Logged }> = { attempt: ['text', ({ attempt }) => attempt.id], ...SUBJECT };

export const FRACTIONS: Columns<{ progress: Progress | null }> = {
  translated: ['number', ({ progress }) => progress?.translated],
  compiling: ['number', ({ progress }) => progress?.compiling],
  passing: ['number', ({ progress }) => progress?.passing],
  safe: ['number', ({ progress }) => progress?.safe],
};
