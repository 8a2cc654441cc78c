import type { AttemptEvent } from './events.js';
import type { Store } from './schema.js';

/** The latest event of a type, if there is one. It is not checked, since loading the schemas would slow `status`. */
export async function readLatest(store: Store, attempt: string, type: AttemptEvent['type']): Promise<unknown> {
  const row = await store
    .selectFrom('events')
    .select('data')
    .where('attempt', '=', attempt)
    .where('type', '=', type)
    .orderBy('sequence', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && JSON.parse(row.data);
}
