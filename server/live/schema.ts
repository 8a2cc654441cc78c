import { z } from 'zod';
import { STATES } from '../../store/schema.js';
import { nameSchema } from '../queries.js';

export const scopeSchema = z.object({
  run: nameSchema.optional().describe('Only this run, which need not exist yet'),
  attempt: nameSchema.optional().describe('Only this attempt'),
});

export const changeSchema = z
  .object({
    runs: z.array(z.string()),
    attempts: z.array(
      z.object({
        id: z.string(),
        run: z.string(),
        state: z.enum(STATES),
        events: z.int().describe('How many its log now holds'),
      }),
    ),
    complete: z.boolean().describe('False where more may have changed than is listed, as in the first message'),
  })
  .meta({ id: 'Change' });

export type Scope = z.infer<typeof scopeSchema>;
export type Change = z.infer<typeof changeSchema>;
