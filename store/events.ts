import { z } from 'zod';
import { agentEventSchemas, stopEventSchema } from '../agent/events.js';

/** All that happens in an attempt. The log of these is the only truth, and every other table is made from it. */
export const attemptEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('start'),
    corpusHash: z.string(),
    /** The version of translate-eval. */
    evaluator: z.string(),
    settings: z.record(z.string(), z.unknown()),
  }),
  ...agentEventSchemas,
  stopEventSchema,
  /** The evaluator or the endpoint failed. Never counted against the model. */
  z.object({ type: z.literal('error'), message: z.string() }),
]);

export type AttemptEvent = z.infer<typeof attemptEventSchema>;
