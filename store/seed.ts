import { hashOf } from '../system/hash.js';
import type { Store } from './schema.js';

/**
 * The seed that decides verdicts: one for each store and version of a corpus, so that the oracle's cached answers
 * serve every attempt, and no agent can have practised on it.
 */
export async function verdictSeed(store: Store, corpusHash: string): Promise<number> {
  const secret = await store
    .selectFrom('settings')
    .select('value')
    .where('name', '=', 'secret')
    .executeTakeFirstOrThrow();
  return Number.parseInt(hashOf([secret.value, corpusHash]).slice(0, 12), 16);
}
