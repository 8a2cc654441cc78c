import { z } from 'zod';
import { unknownName } from '../system/nearest.js';
import { readYamlFile } from '../system/yaml-file.js';
import {
  orEmpty,
  yamlBoolean,
  yamlChoice,
  yamlCount,
  yamlDate,
  yamlList,
  yamlMap,
  yamlText,
  yamlWhole,
} from '../system/yaml-values.js';
import { WAIVERS } from './waivers.js';
import { workloadSchema } from './workloads.js';

export type Manifest = z.infer<typeof manifestSchema>;

export const DIFFICULTIES = ['easy', 'medium', 'hard', 'very-hard'] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];

/** Reads and checks a `corpus.yaml`. */
export function readManifest(path: string): Promise<Manifest> {
  return readYamlFile(path, manifestSchema.superRefine(requireFinalProbes));
}

const MOST_PROBES = 1000;

/** The Rust keywords that cannot be written as `r#name` either. */
const UNUSABLE_NAMES = ['_', 'crate', 'self', 'Self', 'super'];

const probeName = z
  .string()
  .refine(
    (name) => /^[A-Za-z_]\w*$/.test(name) && !UNUSABLE_NAMES.includes(name),
    'must be an identifier in both C and Rust',
  );

const probeSchema = orEmpty(
  yamlMap({
    final: yamlBoolean
      .default(false)
      .describe('Whether it exercises the public behaviour, and so decides the verdict.'),
    inputs: yamlCount.default(1_000_000).describe('How many inputs it gets. The default is 1,000,000.'),
    program: yamlBoolean.default(false).describe("Whether it tests the project's main, and so has no Rust side."),
    stderr: yamlBoolean.default(false).describe("Whether a program's standard error is compared too."),
  }).refine(({ program, stderr }) => program || !stderr, { path: ['stderr'], error: 'needs "program: true"' }),
);

const notAFlag = yamlText.regex(/^[^-]/, 'must not be empty or start with "-"');

const sourceSchema = yamlMap({
  debian: z
    .string()
    .regex(/^[a-z0-9][a-z0-9+.-]+=[\w.+:~-]+$/, 'must be PACKAGE=VERSION, such as zopfli=1.0.3-1')
    .optional()
    .describe("A Debian source package, as PACKAGE=VERSION. Its upstream tarball is used, without Debian's patches."),
  git: yamlMap({
    url: notAFlag.describe("The repository's URL or path."),
    ref: notAFlag.describe('A tag, branch or commit.'),
  })
    .optional()
    .describe('A git repository that has the C.'),
  sha256: yamlText
    .regex(/^[0-9a-fA-F]{64}$/, 'must be 64 hexadecimal digits')
    .toLowerCase()
    .optional()
    .describe('The SHA-256 of the sha256sum lines of the chosen files, sorted bytewise by path.'),
});

const variantSchema = yamlMap({
  of: yamlText.describe("The original's name."),
  hash: yamlText.describe("The original's version."),
  operators: yamlList(z.string()).describe('The operators that were applied.'),
  seed: yamlWhole(0, Number.MAX_SAFE_INTEGER).describe('The seed that they were given.'),
});

const plainName = yamlText.regex(/^\w[\w.+-]*$/, 'may hold only letters, digits and . + - _');

export const manifestSchema = yamlMap({
  name: plainName.describe('What commands and reports call the corpus.'),
  released: yamlDate('day').describe('When this version of the C became public, as YYYY-MM-DD.'),
  license: z.string().optional().describe("The C's licence, as an SPDX expression."),
  difficulty: yamlChoice(DIFFICULTIES).optional().describe('How hard its author takes it to be.'),
  variant: variantSchema.optional().describe('How it was made from another corpus. `corpus mutate` writes this.'),
  source: sourceSchema
    .optional()
    .describe("Where to fetch the C. Without it, `files` is relative to the corpus's folder."),
  files: yamlList(z.string())
    .refine((patterns) => patterns.length > 0, 'must list at least one pattern')
    .describe("Paths or globs of the project's sources and headers."),
  exclude: yamlList(z.string()).default([]).describe('Paths or globs to leave out of `files`.'),
  cflags: yamlList(z.string()).default([]).describe('Flags for compiling and linking the C.'),
  waive: yamlList(yamlChoice(WAIVERS)).default([]).describe('Sanitizer checks that this C trips harmlessly.'),
  probes: z
    .record(probeName, probeSchema)
    .refine((probes) => Object.values(probes).some((probe) => probe.final), 'must have one marked "final: true"')
    .refine((probes) => Object.keys(probes).length <= MOST_PROBES, 'must be at most 1,000')
    .describe('The probes, by name. Each is in probes/NAME.c, and at least one is final.'),
  workloads: orEmpty(z.record(plainName, workloadSchema))
    .optional()
    .describe('Realistic inputs of final probes, by name, on which speed is measured.'),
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
