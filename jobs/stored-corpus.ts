import { z } from 'zod';
import type { Corpus } from '../corpora/corpus.js';
import { variantSchema } from '../corpora/variant.js';
import { getBlob } from '../store/blobs.js';
import type { Store } from '../store/schema.js';
import { sha256 } from '../system/hash.js';

/** A corpus as one blob, with the hash of each content in its place. A change of this needs a migration. */
const listingSchema = z.object({
  name: z.string(),
  released: z.string(),
  variant: variantSchema.optional(),
  folder: z.string(),
  hash: z.string(),
  cflags: z.array(z.string()),
  waive: z.array(z.string()),
  probes: z.array(
    z.object({
      name: z.string(),
      final: z.boolean(),
      inputs: z.int(),
      program: z.object({ stderr: z.boolean() }).optional(),
    }),
  ),
  instruction: z.string().optional(),
  files: z.array(
    z.object({ path: z.string(), name: z.string(), role: z.enum(['project', 'probe']), content: z.string() }),
  ),
  seeds: z.array(z.object({ path: z.string(), probe: z.string(), draw: z.string().optional(), content: z.string() })),
});

/**
 * The blobs in which a corpus travels, fetched C included, so that a worker needs neither its folder nor the network.
 * `stored` is the hash of the one that lists the others.
 */
export function packCorpus(corpus: Corpus): { stored: string; blobs: (string | Uint8Array)[] } {
  const hashed = <Item extends { content: Uint8Array }>(item: Item): Omit<Item, 'content'> & { content: string } => ({
    ...item,
    content: sha256(item.content),
  });
  const { files, seeds } = corpus;
  const listing = JSON.stringify(
    listingSchema.parse({ ...corpus, files: files.map(hashed), seeds: seeds.map(hashed) }),
  );
  return { stored: sha256(listing), blobs: [listing, ...[...files, ...seeds].map(({ content }) => content)] };
}

export async function unpackCorpus(store: Store, stored: string): Promise<Corpus> {
  const { files, seeds, ...rest } = listingSchema.parse(JSON.parse((await getBlob(store, stored)).toString()));
  return {
    ...rest,
    files: await Promise.all(files.map(async (file) => ({ ...file, content: await getBlob(store, file.content) }))),
    seeds: await Promise.all(
      seeds.map(async ({ draw, ...seed }) => ({ ...seed, draw, content: await getBlob(store, seed.content) })),
    ),
  };
}
