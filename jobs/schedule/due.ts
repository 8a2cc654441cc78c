import { type AttemptRow, attemptsOf } from '../../store/attempts.js';
import { dueIn } from '../../store/schedule.js';
import type { Store } from '../../store/schema.js';

export type Due = { id: string; lane: string };

/** A run's attempts that are to be worked on, in the order in which to take them. */
export async function dueAttempts(store: Store, run: string): Promise<Due[]> {
  const attempts = (await attemptsOf(store, run)).sort((a, b) => rankOf(a) - rankOf(b));
  return attempts.flatMap((attempt) => {
    const lane = dueIn(attempt);
    return lane === undefined ? [] : { id: attempt.id, lane };
  });
}

/** What is begun goes first. What has failed to begin goes last, so that it cannot stop the others a second time. */
function rankOf({ has_begun, event_count }: AttemptRow): number {
  return has_begun ? 0 : event_count === 1 ? 1 : 2;
}
