import { z } from 'zod';
import { unknownName } from '../system/nearest.js';
import { readYamlFile, yamlBoolean, yamlCount, yamlList } from '../system/yaml-file.js';
import { variantSchema } from './variant.js';
import { WAIVERS } from './waivers.js';
import { workloadSchema } from './workloads.js';

export type Manifest = z.infer<typeof manifestSchema>;

export const DIFFICULTIES = ['easy', 'medium', 'hard', 'very-hard'] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];

/** Reads and checks a `corpus.yaml`. */
export function readManifest(path: string): Promise<Manifest> {
  return readYamlFile(path, manifestSchema.superRefine(requireFinalProbes));
}

/** The Rust keywords that cannot be written as `r#name` either. */
const UNUSABLE_NAMES = ['_', 'crate', 'self', 'Self', 'super'];

const probeName = z
  .string()
  .refine(
    (name) => /^[A-Za-z_]\w*$/.test(name) && !UNUSABLE_NAMES.includes(name),
    'must be an identifier in both C and Rust',
  );

const probeSchema = z.preprocess(
  (settings) => settings || {},
  z
    .strictObject({
      final: yamlBoolean.default(false),
      inputs: yamlCount.default(1_000_000),
      program: yamlBoolean.default(false),
      stderr: yamlBoolean.default(false),
    })
    .refine(({ program, stderr }) => program || !stderr, { path: ['stderr'], error: 'needs "program: true"' }),
);

const notAFlag = z.string().regex(/^[^-]/, 'must not be empty or start with "-"');

const sourceSchema = z.strictObject({
  debian: z
    .string()
    .regex(/^[a-z0-9][a-z0-9+.-]+=[\w.+:~-]+$/, 'must be PACKAGE=VERSION, such as zopfli=1.0.3-1')
    .optional(),
  git: z.strictObject({ url: notAFlag, ref: notAFlag }).optional(),
  sha256: z
    .string()
    .toLowerCase()
    .regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits')
    .optional(),
});

const waiver = z.enum(WAIVERS);

const plainName = z.string().regex(/^\w[\w.+-]*$/, 'may hold only letters, digits and . + - _');

const manifestSchema = z.strictObject({
  name: plainName,
  released: z.iso.date({
    error: ({ input }) => (input === undefined ? 'is missing' : 'must be a date written as YYYY-MM-DD'),
  }),
  license: z.string().optional(),
  difficulty: z.enum(DIFFICULTIES).optional(),
  variant: variantSchema.extend({ seed: z.coerce.number().int() }).optional(),
  source: sourceSchema.optional(),
  files: yamlList(z.string()).refine((patterns) => patterns.length > 0, 'must list at least one pattern'),
  exclude: yamlList(z.string()).default([]),
  cflags: yamlList(z.string()).default([]),
  waive: yamlList(waiver).default([]),
  probes: z
    .record(probeName, probeSchema)
    .refine((probes) => Object.values(probes).some((probe) => probe.final), 'must have one marked "final: true"'),
  workloads: z.preprocess((workloads) => workloads || {}, z.record(plainName, workloadSchema)).optional(),
});

/** A translation may do without any other. */
function requireFinalProbes({ probes, workloads = {} }: Manifest, context: z.RefinementCtx): void {
  const finals = Object.keys(probes).filter((name) => probes[name]?.final);
  for (const [name, { probe }] of Object.entries(workloads)) {
    if (finals.includes(probe)) continue;
    const message = `must be a final probe, and is ${unknownName(probe, finals)}`;
    context.addIssue({ code: 'custom', path: ['workloads', name, 'probe'], message });
  }
}
