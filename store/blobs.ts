import { sha256 } from '../system/hash.js';
import type { Store } from './schema.js';

/** Stores each content once, under its SHA-256. */
export async function putBlobs(store: Store, contents: (string | Uint8Array)[]): Promise<void> {
  const byHash = new Map(contents.map((content) => [sha256(content), content]));
  // In one order, so that two transactions cannot wait for each other.
  for (const [hash, content] of [...byHash].sort(([a], [b]) => (a < b ? -1 : 1))) {
    // Most files of a snapshot are unchanged, and need not cross the network again.
    if (await store.selectFrom('blobs').select('hash').where('hash', '=', hash).executeTakeFirst()) continue;
    await store
      .insertInto('blobs')
      .values({ hash, content: Buffer.from(content) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function getBlob(store: Store, hash: string): Promise<Buffer> {
  const blob = await store.selectFrom('blobs').select('content').where('hash', '=', hash).executeTakeFirstOrThrow();
  return Buffer.from(blob.content);
}
