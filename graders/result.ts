import { z } from 'zod';
import { placeSchema } from './place.js';
import { qualitySchema } from './quality/result.js';
import { violationSchema } from './rules/violation.js';
import { speedSchema } from './speed/result.js';

/** Integers and floats are decimal text, since JSON cannot hold them all. Bytes and text are hexadecimal. */
export const shownValueSchema = z.object({
  name: z.string(),
  type: z.enum(['int', 'float', 'bytes', 'text', 'skip']),
  value: z.string(),
});

export const counterexampleSchema = z.object({
  /** What `grade --replay` takes. */
  id: z.string(),
  kind: z.enum([
    'mismatch',
    'draws',
    'varies',
    'panic',
    'abort',
    'exit',
    'crash',
    'hang',
    'stack-overflow',
    'memory',
    'excess',
  ]),
  message: z.string(),
  draws: z.array(shownValueSchema),
  /** For a program probe, what the draws came to: each `arg` in order, the `stdin`, and each `file NAME`. */
  invocation: z.array(shownValueSchema).optional(),
  /** The first emit that differs. A side that emitted nothing there is null. */
  difference: z
    .object({ index: z.int(), c: shownValueSchema.nullable(), rust: shownValueSchema.nullable() })
    .nullable(),
  /** Set where it fails only after other inputs in the same process: how many, and the draws of the last few. */
  after: z.object({ inputs: z.int(), last: z.array(z.array(shownValueSchema)) }).nullable(),
  /** The length of its bytes and text, and what that was before shrinking. */
  bytes: z.int(),
  shrunkFrom: z.int(),
  /** The input, after any that must come before it, in the runtime's own form: gzip and then base64. */
  tapes: z.string(),
});

const probeResult = z.object({
  name: z.string(),
  final: z.boolean(),
  status: z.enum(['passed', 'failed', 'missing', 'inconclusive']),
  /** How many were compared: the count that was asked for, or all that came before a failure. */
  inputs: z.int(),
  /** How many of `inputs` differ from each other. An estimate, unless the probe was exhausted. */
  distinct: z.int(),
  /** Whether `inputs` are all that the probe can draw. */
  exhaustive: z.boolean(),
  /** Compared on top of `inputs`: the pool, inputs aimed at this candidate, and workloads. */
  extra: z.int(),
  /** The extra inputs that were excluded. They lean to whatever is odd, so they are counted apart. */
  extraExcluded: z.int(),
  skipped: z.int(),
  excluded: z.int(),
  /** `excluded`, by reason. */
  exclusions: z.record(z.string(), z.int()),
  /** Why it is missing or inconclusive, or passed on fewer inputs than were asked for. */
  reason: z.string().optional(),
  counterexample: counterexampleSchema.optional(),
});

const progress = z.object({ translated: z.number(), compiling: z.number(), passing: z.number(), safe: z.number() });

const span = z.object({ firstLine: z.int(), lastLine: z.int() });

export const gradeSchema = z.object({
  verdict: z.enum(['rejected', 'unsolved', 'error', 'unsafe', 'solved']),
  complete: z.boolean(),
  progress,
  probes: z.array(probeResult),
  build: z.object({
    ok: z.boolean(),
    errors: z.array(z.string()),
    /** What had to go before the rest would build. */
    salvaged: z.array(placeSchema.extend({ what: z.string() })),
  }),
  violations: z.array(violationSchema),
  unsafe: z.array(placeSchema),
  /** Executable lines of C: those that the final probes reach, which the fractions are of, and the rest. */
  lines: z.object({ inScope: z.int(), unchecked: z.int() }),
  modules: z.array(z.object({ name: z.string(), lines: z.int(), unchecked: z.int(), progress: progress.nullable() })),
  functions: z.array(
    z.object({
      name: z.string(),
      module: z.string(),
      lines: z.int(),
      counterpart: z.string().nullable(),
      progress,
      /** Where it stands in its module, and where its counterpart does. */
      c: span,
      rust: span.extend({ file: z.string() }).nullable(),
    }),
  ),
  /** These two explain a result, and never change its verdict. Practice has neither. */
  quality: qualitySchema.optional(),
  speed: speedSchema.optional(),
  provenance: z.object({
    corpus: z.string(),
    corpusHash: z.string(),
    /** For a variant, the version of the corpus that it was made from. */
    originalHash: z.string().optional(),
    probesHash: z.string(),
    candidateHash: z.string(),
    poolHash: z.string(),
    seed: z.int(),
    /** Whether libFuzzer looked for branches that only the Rust has. */
    explored: z.boolean(),
    /** The dependencies that it was built with, as NAME@VERSION. */
    crates: z.array(z.string()),
    clang: z.string(),
    rustc: z.string(),
    evaluator: z.string(),
    sandboxed: z.boolean(),
  }),
});

export type Grade = z.infer<typeof gradeSchema>;
export type Verdict = Grade['verdict'];
export type ProbeResult = z.infer<typeof probeResult>;
export type Progress = z.infer<typeof progress>;
export type ShownValue = z.infer<typeof shownValueSchema>;
export type Counterexample = z.infer<typeof counterexampleSchema>;
export type FailureKind = Counterexample['kind'];
