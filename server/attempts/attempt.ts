import { redactorFor } from '../../jobs/redact.js';
import { withoutSeed } from '../../jobs/seedless.js';
import type { AttemptRow } from '../../store/attempts.js';
import { latestRow, readLatest } from '../../store/latest.js';
import { readAssignment } from '../../store/log.js';
import { presentOf } from '../../store/present.js';
import type { Store } from '../../store/schema.js';
import { type AttemptStatus, type Findings, statusesOf } from '../../store/status.js';
import { shownJudgement } from './events.js';
import { type Attempt, shownAssignmentSchema } from './schema.js';

export async function readAttempt(store: Store, { id, run, event_count }: AttemptRow): Promise<Attempt> {
  const [status] = (await statusesOf(store, await presentOf(store), [id])) as [AttemptStatus];
  const graded = await latestRow(store, id, 'grade');
  const { attempted }: Findings = (await readLatest(store, id, 'hacks')) ?? {};
  const { judgement }: Findings = (await readLatest(store, id, 'judgement')) ?? {};
  const redact = await redactorFor(store, id);
  return {
    ...status,
    error: status.error && redact(status.error),
    activity: status.activity && redact(status.activity),
    run,
    events: event_count,
    assignment: shownAssignmentSchema.parse(await readAssignment(store, id)),
    grade: graded ? withoutSeed(JSON.parse(graded.data).grade) : null,
    gradeSequence: graded?.sequence ?? null,
    attempted: attempted ?? null,
    // A later snapshot takes a judgement away.
    judgement: judgement && status.judged !== null ? shownJudgement(judgement, redact) : null,
  };
}
