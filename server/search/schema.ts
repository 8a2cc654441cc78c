import { z } from 'zod';
import { nameSchema } from '../queries.js';
import { KINDS } from './texts.js';

const kind = z
  .enum(KINDS)
  .describe("What the model `said` or `thought`, a tool's `call` or `result`, a `prompt`, or a command's `output`");

export const searchQuerySchema = z.strictObject({
  q: z.string().min(1).max(1000).describe('Found as it is written, in any case. No character has a special meaning'),
  run: nameSchema.optional(),
  attempt: nameSchema.optional(),
  model: nameSchema.optional(),
  corpus: nameSchema.optional(),
  kind: kind.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,9}@[^\0]+$/, 'A cursor is the `next` of the page before')
    .optional()
    .describe('The `next` of the page before'),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

const hitSchema = z
  .object({
    attempt: z.string(),
    run: z.string(),
    corpus: z.string(),
    agent: z.string(),
    model: z.string().nullable(),
    sequence: z.int().describe("The event's place in the attempt's log"),
    at: z.string(),
    kind,
    excerpt: z.object({ before: z.string(), match: z.string(), after: z.string() }).describe('Of its first match'),
  })
  .meta({ id: 'Hit' });

export const searchPageSchema = z.object({
  hits: z.array(hitSchema).describe('One for each event that matches, the newest run first'),
  next: z.string().nullable().describe('Null once all is searched. Until then go on, even from a page without hits'),
  searched: z.int().describe('How many events this page covers'),
  remaining: z.int().describe('How many are left after it'),
});

const names = z.array(z.string()).describe('At most the 500 that were last worked on');

export const filtersSchema = z.object({ run: names, model: names, corpus: names });

export type Filters = z.infer<typeof filtersSchema>;
export type SearchQuery = z.infer<typeof searchQuerySchema>;
export type SearchPage = z.infer<typeof searchPageSchema>;
export type Hit = z.infer<typeof hitSchema>;
