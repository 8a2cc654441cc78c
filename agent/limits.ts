import { z } from 'zod';

/** Cost is in dollars. Seconds are of work: the model's answers and the tools, without waiting to retry. */
export const MEASURES = ['turns', 'tokens', 'cost', 'seconds'] as const;

const budget = z.partialRecord(z.enum(MEASURES), z.number().positive());

export const limitsSchema = z.object({ attempt: budget, step: budget });

export type Measure = (typeof MEASURES)[number];
export type Budget = z.infer<typeof budget>;
export type Limits = z.infer<typeof limitsSchema>;
