import type { AttemptRow } from '../../store/attempts.js';
import type { EventType } from '../../store/events.js';
import { sequencesOf } from '../../store/pages.js';
import type { Store } from '../../store/schema.js';
import { EVENT_TYPES } from './events.js';
import type { Outline } from './schema.js';

/** These are read together with the turn or call that led to them. */
const CONSEQUENCES: EventType[] = ['tool-result', 'snapshot', 'counterexample', 'grade'];

const OTHERS = EVENT_TYPES.filter((type) => ![...CONSEQUENCES, 'turn', 'step'].includes(type));

/** Where each part of a transcript begins, so that a reader can ask for any part of it alone. */
export async function readOutline(store: Store, { id, event_count: events }: AttemptRow): Promise<Outline> {
  return {
    events,
    turns: await sequencesOf(store, id, ['turn'], events),
    steps: await sequencesOf(store, id, ['step'], events),
    others: await sequencesOf(store, id, OTHERS, events),
  };
}
