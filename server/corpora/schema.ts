import { z } from 'zod';
import { corpusDetailSchema, corpusSummarySchema } from '../../jobs/corpora/schema.js';
import { paging, totalSchema } from '../queries.js';

export const corporaQuery = z.object(paging(200, 500));

export const corpusPath = z.object({ name: z.string() });

export const corpusListSchema = z
  .object({ total: totalSchema, corpora: z.array(corpusSummarySchema) })
  .meta({ id: 'CorpusList' });

export const corpusSchema = corpusDetailSchema.meta({ id: 'CorpusDetail' });

export const taskSchema = z
  .object({
    corpus: z.string(),
    version: z.string(),
    cflags: z.array(z.string()).describe('What the C is compiled with'),
    instruction: z.string().nullable().describe("What the corpus's author tells a translator"),
    files: z
      .record(z.string(), z.string())
      .describe('As an agent sees them: the C in `c/`, the probes in `probes/`, and their API in `te_probe.rs`'),
  })
  .meta({ id: 'CorpusTask' });

export type CorpusList = z.infer<typeof corpusListSchema>;
export type CorpusTask = z.infer<typeof taskSchema>;
