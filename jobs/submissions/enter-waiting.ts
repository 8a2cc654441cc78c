import { putBlobs } from '../../store/blobs.js';
import type { Store } from '../../store/schema.js';
import { openSubmissions } from '../../store/submissions.js';
import { loadServed } from '../curation/load.js';
import { enter } from './enter.js';

/** Gets a corpus into the store, fetching its C if need be, and enters all the submissions that wait for it. */
export async function enterWaiting(store: Store, name: string): Promise<void> {
  const { reference, blobs } = await loadServed(store, name);
  await putBlobs(store, blobs);
  for (const { id, corpus, attempt } of await openSubmissions(store))
    if (corpus === name && attempt === null) await enter(store, id, reference);
}
