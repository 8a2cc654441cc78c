import type { Present } from './present.js';
import type { State, Store } from './schema.js';

/** Whatever an onlooker could see change in an attempt changes one of these. */
export type Pulse = {
  id: string;
  run: string;
  state: State;
  events: number;
  stalled: number;
  postponed: string | null;
  activityAt: string | null;
};

/** Of one attempt, or of all that can have changed since a time. Those that run can do so without a write. */
export function pulsesOf(
  store: Store,
  present: Present,
  of: { attempt: string } | { since: string },
): Promise<Pulse[]> {
  const all = store
    .selectFrom('attempts')
    .select(['id', 'run', 'event_count as events', 'postponed', 'activity_at as activityAt'])
    .select([present.state.as('state'), present.isStalled.as('stalled')]);
  if ('attempt' in of) return all.where('id', '=', of.attempt).execute();
  return all.where((where) => where('state', '=', 'running').or('changed_at', '>', of.since)).execute();
}

/** The runs that were started or resumed since a time. */
export function submittedSince(store: Store, since: string): Promise<{ id: string; policy: string; at: string }[]> {
  return store
    .selectFrom('runs')
    .select(['id', 'policy', 'last_run_at as at'])
    .where('last_run_at', '>', since)
    .execute();
}
