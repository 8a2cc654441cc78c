import type { LoggedEvent } from '../../../store/events.js';
import { type Logged, lastOf } from '../../../store/logged.js';
import { PLANNED, type Summary, summarize } from '../../../store/summary.js';
import { FRACTIONS, OF_ATTEMPT } from './shared-columns.js';
import { type Table, tableOf } from './table.js';

/** The summary is as it was after that grade. */
type Source = Summary & { attempt: Logged; event: LoggedEvent<'grade'> };

export const GRADES: Table = tableOf<Source>(gradesOf, {
  ...OF_ATTEMPT,
  event: ['count', ({ event }) => event.sequence],
  time: ['time', ({ event }) => event.at],
  step: ['count', ({ steps }) => steps.length || null],
  turns: ['count', ({ turns }) => turns],
  tokens: ['count', ({ tokens }) => tokens],
  cost: ['number', ({ cost }) => cost],
  seconds: ['number', ({ seconds }) => seconds || null],
  provisional: ['flag', ({ event }) => event.provisional],
  verdict: ['text', ({ event }) => event.grade.verdict],
  complete: ['flag', ({ event }) => event.grade.complete],
  ...FRACTIONS,
  builds: ['flag', ({ event }) => event.grade.build.ok],
  candidate_hash: ['text', ({ event }) => event.grade.provenance.candidateHash],
});

function gradesOf(attempt: Logged): Source[] {
  const grades: Source[] = [];
  let summary = PLANNED;
  for (const event of attempt.events.slice(0, (lastOf(attempt.events, 'grade')?.sequence ?? -1) + 1)) {
    summary = summarize(summary, event);
    if (event.type === 'grade') grades.push({ ...summary, attempt, event });
  }
  return grades;
}
