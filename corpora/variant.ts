import { z } from 'zod';

/** How a corpus was made from another, whose behaviour it keeps. */
export const variantSchema = z.object({
  /** The original's name and hash. */
  of: z.string(),
  hash: z.string(),
  operators: z.array(z.string()),
  seed: z.int(),
});

export type Variant = z.infer<typeof variantSchema>;
