import { NotFoundError } from '../system/errors.js';
import type { Store, Tables } from './schema.js';

export type AttemptRow = Pick<Tables['attempts'], 'id' | 'run' | 'corpus' | 'event_count'>;

/** By its whole id, in whichever run. */
export async function attemptWithId(store: Store, id: string): Promise<AttemptRow> {
  const query = store.selectFrom('attempts').select(['id', 'run', 'corpus', 'event_count']).where('id', '=', id);
  // PostgreSQL refuses to compare with a NUL.
  const row = id.includes('\0') ? undefined : await query.executeTakeFirst();
  if (!row) throw new NotFoundError(`There is no attempt ${JSON.stringify(id)}. An id looks like RUN.NUMBER.`);
  return row;
}
