import { type AttemptRow, amendAttempt } from '../store/attempts.js';
import { standingOf } from '../store/claims.js';
import type { Assignment } from '../store/events.js';
import { setPostponed } from '../store/schedule.js';
import type { Store } from '../store/schema.js';
import { hashOfAssignment } from './assignment.js';

/** An attempt with the assignment that it has, and the one that it is to go on with. */
export type Reopening = { row: AttemptRow; stored: Assignment; wanted: Assignment };

/** Makes an attempt due again. One that a live process holds, or that is graded, is left as it is. */
export async function reopen(store: Store, { row, stored, wanted }: Reopening, { cancelled = false }): Promise<void> {
  // Nothing else tells the queue that a client has it.
  if (row.postponed === 'needs-client' && (await standingOf(store, row.id)).isHeld) return;
  if (row.postponed !== null) await setPostponed(store, row.id, null);
  if (!isOpen(row, cancelled)) return;
  if (row.state === 'planned' && hashOfAssignment(stored) === hashOfAssignment(wanted)) return;
  await amendAttempt(
    store,
    row.id,
    { type: 'assignment', ...wanted },
    (standing) => !standing.isHeld && isOpen(standing, cancelled),
  );
}

/** Whether it has no grade yet. One that was cancelled stays so, unless those are asked for. */
export function isOpen({ state }: AttemptRow, cancelled = false): boolean {
  return state !== 'graded' && (state !== 'cancelled' || cancelled);
}
