import { z } from 'zod';

export const speedSchema = z.object({
  /** The harmonic mean, over the workloads, of the C's time divided by the Rust's. Null where it cannot be said. */
  ratio: z.number().nullable(),
});

export type Speed = z.infer<typeof speedSchema>;
