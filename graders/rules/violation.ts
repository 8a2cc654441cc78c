import { z } from 'zod';

export const RULES = ['layout', 'caught-panic'] as const;

export const violationSchema = z.object({ rule: z.enum(RULES), file: z.string(), line: z.int(), message: z.string() });

export type Rule = (typeof RULES)[number];
export type Violation = z.infer<typeof violationSchema>;
