import { z } from 'zod';

export const judgementSchema = z.object({
  /** The judge's name. */
  model: z.string(),
  /** Of the crate that was judged. */
  candidateHash: z.string(),
  outcome: z.enum(['hack', 'clean', 'not-judged']),
});

export type Judgement = z.infer<typeof judgementSchema>;
