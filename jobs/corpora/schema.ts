import { z } from 'zod';
import { auditFiguresSchema, coverageFiguresSchema } from '../../authoring/measured.js';

const facts = z.object({
  released: z.string(),
  difficulty: z.string().nullable(),
  variant: z.object({ of: z.string(), operators: z.array(z.string()) }).nullable(),
});

const probe = z.object({
  name: z.string(),
  final: z.boolean().describe('Whether the verdict rests on it'),
  inputs: z.int().describe('How many a complete grade compares'),
  isProgram: z.boolean().describe("Whether it tests the project's `main`"),
});

const step = z.object({
  title: z.string(),
  functions: z.array(z.string()).nullable().describe("Null where it is from an attempt's plan, which has only titles"),
  probes: z.array(z.string()).nullable().describe('Those that can pass once it is done'),
});

const module = z.object({
  name: z.string(),
  lines: z.int().describe('Executable lines'),
  unchecked: z.int().describe('Those that no final probe reaches'),
  functions: z.array(
    z.object({
      name: z.string(),
      firstLine: z.int(),
      checked: z.int(),
      unchecked: z.int().nullable().describe('Null where it is from a grade, which counts them by module only'),
      uncheckedLines: z.array(z.object({ from: z.int(), to: z.int() })).describe('Empty for a submitter'),
    }),
  ),
});

export const findingSchema = z.object({
  of: z.string().describe('A probe, a workload or the corpus'),
  level: z.enum(['failure', 'warning', 'note']),
  message: z.string(),
});

const survivor = z.object({
  id: z.string(),
  file: z.string(),
  line: z.int(),
  function: z.string(),
  diff: z.string(),
  equivalent: z.string().nullable().describe('Why it changes nothing, if it is listed as equivalent'),
});

/** What the store keeps of a check and of an audit. A change of these needs a migration. */
const kept = z.object({ facts, probes: z.array(probe) });

export const keptCheckSchema = kept.extend({
  coverage: coverageFiguresSchema,
  fit: z.boolean(),
  findings: z.array(findingSchema),
  steps: z.array(step),
  modules: z.array(module),
});

export const keptAuditSchema = kept.extend({ audit: auditFiguresSchema, survivors: z.array(survivor) });

const provenance = z.object({
  source: z.enum(['catalog', 'check', 'audit', 'attempt']),
  version: z.string().describe('The hash of the version that it is of, or the start of that'),
  isCurrent: z.boolean().nullable().describe("Whether that is the corpus's `version`. Null where that is unknown"),
});

export const corpusSummarySchema = z.object({
  name: z.string(),
  origin: z
    .enum(['catalog', 'curator', 'run', 'folder'])
    .describe('A `folder` was only checked or audited: the server lacks its files, and takes no submission for it'),
  version: z.string().nullable().describe("Its hash. Null for one of the catalog's whose C is not fetched yet"),
  ...facts.shape,
  license: z.string().nullable().describe("Known only of the catalog's"),
  attempts: z.int(),
  coverage: provenance.extend(coverageFiguresSchema.shape).nullable(),
  audit: provenance.extend(auditFiguresSchema.shape).nullable(),
});

export const corpusDetailSchema = corpusSummarySchema.extend({
  probes: z.array(probe),
  steps: provenance.extend({ steps: z.array(step) }).nullable(),
  modules: provenance.extend({ modules: z.array(module) }).nullable(),
  check: provenance
    .extend({ fit: z.boolean(), findings: z.array(findingSchema).describe('Empty for a submitter') })
    .nullable(),
  survivors: z.array(survivor).nullable().describe("Of `audit`. Null for the catalog's figure, and for a submitter"),
});

export type Kept = z.infer<typeof kept>;
export type KeptCheck = z.infer<typeof keptCheckSchema>;
export type KeptAudit = z.infer<typeof keptAuditSchema>;
export type Module = z.infer<typeof module>;
export type Provenance = z.infer<typeof provenance>;
export type CorpusSummary = z.infer<typeof corpusSummarySchema>;
export type CorpusDetail = z.infer<typeof corpusDetailSchema>;
