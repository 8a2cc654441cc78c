import type { EventType } from './events.js';
import type { Store } from './schema.js';

/** The latest event of a type, if there is one. It is not checked, since loading the schemas would slow `status`. */
export async function readLatest(store: Store, attempt: string, type: EventType, before?: number): Promise<unknown> {
  const row = await latestRow(store, attempt, type, before);
  return row && JSON.parse(row.data);
}

export function latestRow(
  store: Store,
  attempt: string,
  type: EventType,
  before?: number,
): Promise<{ sequence: number; data: string } | undefined> {
  const ofType = store
    .selectFrom('events')
    .select(['sequence', 'data'])
    .where('attempt', '=', attempt)
    .where('type', '=', type);
  return (before === undefined ? ofType : ofType.where('sequence', '<', before))
    .orderBy('sequence', 'desc')
    .limit(1)
    .executeTakeFirst();
}
