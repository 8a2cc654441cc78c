import { type AttemptRow, amendAttempt } from '../store/attempts.js';
import type { Assignment } from '../store/events.js';
import { setPostponed } from '../store/schedule.js';
import type { Store } from '../store/schema.js';
import { hashOfAssignment } from './assignment.js';

/** An attempt with the assignment that it has, and the one that it is to go on with. */
export type Reopening = { row: AttemptRow; stored: Assignment; wanted: Assignment };

/** Makes an attempt due again. One that a live process holds, or that has ended since it was read, is left as it is. */
export async function reopen(store: Store, { row, stored, wanted }: Reopening): Promise<void> {
  if (row.postponed !== null) await setPostponed(store, row.id, null);
  if (row.state === 'planned' && hashOfAssignment(stored) === hashOfAssignment(wanted)) return;
  await amendAttempt(
    store,
    row.id,
    { type: 'assignment', ...wanted },
    ({ isHeld, state }) => !isHeld && state !== 'graded' && (state !== 'cancelled' || row.state === 'cancelled'),
  );
}
