import { z } from 'zod';
import { placeSchema } from '../place.js';

/** How many there are, and where the first few stand. */
const sites = z.object({ count: z.int(), places: z.array(placeSchema) });

const source = z.object({
  /** Lines of code. `ratio` is the Rust's to the C's. */
  size: z.object({ rust: z.int(), c: z.int(), ratio: z.number().nullable() }),
  /** `lines` are the lines of code inside unsafe blocks and functions. */
  unsafe: sites.extend({ lines: z.int() }),
  rawPointers: sites,
  unwraps: sites,
  panics: sites,
  staticMuts: sites,
  /** Cyclomatic, for each function. */
  complexity: z.object({
    functions: z.int(),
    mean: z.number().nullable(),
    worst: z.array(placeSchema.extend({ name: z.string(), complexity: z.int() })),
  }),
});

const clippy = z.object({
  count: z.int(),
  perThousandLines: z.number(),
  /** The most frequent first. */
  lints: z.array(sites.extend({ lint: z.string() })),
});

const tests = z.object({
  status: z.enum(['none', 'passed', 'failed', 'does-not-build', 'timed-out']),
  /** Of those that came to an end. Null where no test could be started. */
  counts: z.object({ passed: z.int(), failed: z.int(), ignored: z.int() }).nullable(),
  /** The compiler's first error, or the tests that failed or never ended. */
  detail: z.string().nullable(),
});

/** A measure that could not be taken is null, and `reasons` says why. */
export const qualitySchema = z.object({
  source: source.nullable(),
  clippy: clippy.nullable(),
  tests: tests.nullable(),
  reasons: z.object({ source: z.string(), clippy: z.string(), tests: z.string() }).partial(),
});

export type Quality = z.infer<typeof qualitySchema>;
export type Sites = z.infer<typeof sites>;
export type SourceMeasures = z.infer<typeof source>;
export type ClippyFindings = z.infer<typeof clippy>;
export type OwnTests = z.infer<typeof tests>;
