import { z } from 'zod';

/** At 95%. */
const interval = z.object({ low: z.number(), high: z.number() });

/** The medians of one side's runs. Each run does all of a workload's inputs. */
const cost = z.object({ cpuMs: z.number(), peakBytes: z.number() });

const timedWorkload = z.object({
  name: z.string(),
  probe: z.string(),
  /** How many differ from each other. No input is run twice in one process. */
  inputs: z.int(),
  /** Of runs, one on each side. */
  pairs: z.int(),
  ratio: z.number(),
  interval,
  c: cost,
  rust: cost,
});

export const speedSchema = z.object({
  /** The harmonic mean, over the workloads, of the C's time divided by the Rust's. Null where it cannot be said. */
  ratio: z.number().nullable(),
  interval: interval.nullable(),
  /** Why there is no ratio. */
  reason: z.string().optional(),
  /** Those that were measured. */
  workloads: z.array(timedWorkload),
});

export type Speed = z.infer<typeof speedSchema>;
export type TimedWorkload = z.infer<typeof timedWorkload>;
export type Interval = z.infer<typeof interval>;
