import { z } from 'zod';

export const qualitySchema = z.object({});

export type Quality = z.infer<typeof qualitySchema>;
