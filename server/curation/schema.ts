import { z } from 'zod';
import { findingSchema } from '../../jobs/corpora/schema.js';

export const LIMITS = { bodyBytes: 16_000_000, files: 2000, seeds: 500 };

const contentSchema = z
  .union(
    [z.string().refine((text) => text.isWellFormed()), z.strictObject({ base64: z.base64() })],
    'Must be text, or { "base64": "…" } for any bytes',
  )
  .meta({ id: 'Content' });

export const newCorpusSchema = z
  .strictObject({
    files: z
      .record(z.string(), contentSchema)
      .describe("The corpus's folder, by path: `corpus.yaml`, the C and the probes"),
  })
  .meta({ id: 'NewCorpus' });

export const uploadSchema = z
  .object({
    name: z.string(),
    version: z.string(),
    curator: z.string(),
    addedAt: z.string(),
    state: z.enum(['checking', 'ready', 'refused']).describe('The name of a refused one is free again'),
    findings: z.array(findingSchema).describe('Of its check'),
  })
  .meta({ id: 'CorpusUpload' });

const seedSchema = z.strictObject({
  probe: z.string(),
  draw: z
    .string()
    .regex(/^(?!\.\.?$)[^\0/]{1,60}$/, "Must be a draw's name that a folder can have")
    .optional()
    .describe("The draw whose whole value it is. Without it, the probe's first bytes or text draw"),
  content: contentSchema,
});

export const newSeedsSchema = z
  .strictObject({ seeds: z.array(seedSchema).min(1).max(LIMITS.seeds) })
  .meta({ id: 'NewSeeds' });

export const seededSchema = z
  .object({
    version: z.string().describe('What later grades use. It is a new one unless `added` is 0'),
    added: z.int().describe('Those that it had already are left out'),
    seeds: z.int().describe('How many it has now'),
  })
  .meta({ id: 'SeededCorpus' });

export type Upload = z.infer<typeof uploadSchema>;

export function bytesOf(content: z.infer<typeof contentSchema>): Buffer {
  return typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64');
}
