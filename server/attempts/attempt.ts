import { withoutSeed } from '../../jobs/seedless.js';
import { latestRow } from '../../store/latest.js';
import { readAssignment } from '../../store/log.js';
import type { AttemptRow } from '../../store/one-attempt.js';
import type { Store } from '../../store/schema.js';
import { type AttemptStatus, runStatus } from '../../store/status.js';
import { withoutQueries } from './events.js';
import { type Attempt, shownAssignmentSchema } from './schema.js';

export async function readAttempt(store: Store, { id, run, event_count }: AttemptRow): Promise<Attempt> {
  const { attempts, attempted, judgement } = await runStatus(store, run, { attempt: id, withGrade: true });
  const graded = await latestRow(store, id, 'grade');
  const status = attempts.find((each) => each.id === id) as AttemptStatus;
  return {
    ...status,
    error: status.error && withoutQueries(status.error),
    activity: status.activity && withoutQueries(status.activity),
    run,
    events: event_count,
    assignment: shownAssignmentSchema.parse(await readAssignment(store, id)),
    grade: graded ? withoutSeed(JSON.parse(graded.data).grade) : null,
    gradeSequence: graded?.sequence ?? null,
    attempted: attempted ?? null,
    // A later snapshot takes a judgement away.
    judgement:
      judgement && status.judged !== null ? { ...judgement, explanation: withoutQueries(judgement.explanation) } : null,
  };
}
