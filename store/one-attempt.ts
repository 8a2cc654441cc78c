import { NotFoundError } from '../system/errors.js';
import type { AttemptRow } from './attempts.js';
import type { Store } from './schema.js';

/** By its whole id, in whichever run. */
export async function attemptWithId(store: Store, id: string): Promise<AttemptRow> {
  const query = store.selectFrom('attempts').selectAll().where('id', '=', id);
  // PostgreSQL refuses to compare with a NUL.
  const row = id.includes('\0') ? undefined : await query.executeTakeFirst();
  if (!row) throw new NotFoundError(`There is no attempt ${JSON.stringify(id)}. An id looks like RUN.NUMBER.`);
  return row;
}
