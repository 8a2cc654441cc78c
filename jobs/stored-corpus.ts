import { z } from 'zod';
import type { Corpus } from '../corpora/corpus.js';
import { variantSchema } from '../corpora/variant.js';
import { KINDS } from '../corpora/workloads.js';
import { getBlob } from '../store/blobs.js';
import { readLatest } from '../store/latest.js';
import { readAssignment } from '../store/log.js';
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
  workloads: z
    .array(
      z.object({
        name: z.string(),
        probe: z.string(),
        inputs: z.int(),
        parts: z.array(
          z.object({ draw: z.string(), kind: z.enum(KINDS), content: z.string(), size: z.int().optional() }),
        ),
      }),
    )
    .default([]),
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
  const { files, seeds, workloads = [] } = corpus;
  const listing = JSON.stringify(
    listingSchema.parse({
      ...corpus,
      files: files.map(hashed),
      seeds: seeds.map(hashed),
      workloads: workloads.map((each) => ({ ...each, parts: each.parts.map(hashed) })),
    }),
  );
  const items = [...files, ...seeds, ...workloads.flatMap(({ parts }) => parts)];
  return { stored: sha256(listing), blobs: [listing, ...items.map(({ content }) => content)] };
}

export async function unpackCorpus(store: Store, stored: string): Promise<Corpus> {
  const { files, seeds, workloads, ...rest } = listingSchema.parse(
    JSON.parse((await getBlob(store, stored)).toString()),
  );
  const filled = <Item extends { content: string }>(
    items: Item[],
  ): Promise<(Omit<Item, 'content'> & { content: Buffer })[]> =>
    Promise.all(items.map(async (item) => ({ ...item, content: await getBlob(store, item.content) })));
  return {
    ...rest,
    files: await filled(files),
    seeds: (await filled(seeds)).map((seed) => ({ ...seed, draw: seed.draw })),
    workloads: await Promise.all(workloads.map(async (each) => ({ ...each, parts: await filled(each.parts) }))),
  };
}

/** The corpus that an attempt's last grade is of, which after a regrade may be a later version than it was assigned. */
export async function gradedCorpusOf(store: Store, attempt: string): Promise<Corpus> {
  const { stored }: { stored?: string } = (await readLatest(store, attempt, 'grade')) ?? {};
  return await unpackCorpus(store, stored ?? (await readAssignment(store, attempt)).corpus.stored);
}
