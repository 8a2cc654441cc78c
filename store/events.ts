import { z } from 'zod';
import { agentEventSchemas, stopEventSchema } from '../agent/events.js';
import { judgementSchema } from '../agent/judge/judgement.js';
import { endpointSchema } from '../agent/model/endpoint.js';
import { agentSettingsSchema } from '../agent/settings.js';
import { variantSchema } from '../corpora/variant.js';
import { attemptedHackSchema } from '../graders/rules/violation.js';

/** All that a process needs to take an attempt on. */
export const assignmentSchema = z.object({
  /** `source` is a catalog or curator's name, or an absolute path. `stored` is the blob that has the corpus as it was then. */
  corpus: z.object({
    name: z.string(),
    source: z.string(),
    hash: z.string(),
    stored: z.string(),
    released: z.string(),
    difficulty: z.string().optional(),
    workloads: z.int().optional(),
    variant: variantSchema.optional(),
    /** The run made this variant itself, and `source` is its original. */
    isDerived: z.boolean().optional(),
  }),
  settings: agentSettingsSchema,
  /** The blob with a replay's turns. */
  recording: z.string().optional(),
  /** The verdict's count for each probe, in place of the corpus's. */
  inputs: z.int().optional(),
  /** The model that looks for hacks in what the agent left. */
  judge: endpointSchema.optional(),
});

/** All that happens in an attempt. The log of these is the only truth, and every other table is made from it. */
export const attemptEventSchema = z.discriminatedUnion('type', [
  /** The first event. It is given again, perhaps changed, each time that the attempt is to be resumed. */
  assignmentSchema.extend({ type: z.literal('assignment') }),
  /** A process took the attempt on, with this version of translate-eval. */
  z.object({ type: z.literal('start'), evaluator: z.string() }),
  ...agentEventSchemas,
  stopEventSchema,
  /** All that it tried at any time, whether or not that worked or was taken back. It comes with each verdict. */
  z.object({ type: z.literal('hacks'), attempted: z.array(attemptedHackSchema) }),
  z.object({ type: z.literal('judgement'), judgement: judgementSchema }),
  /** The evaluator or the endpoint failed. Never counted against the model. */
  z.object({ type: z.literal('error'), message: z.string(), isRetried: z.boolean() }),
  z.object({ type: z.literal('cancel') }),
]);

export type Assignment = z.infer<typeof assignmentSchema>;
export type AttemptEvent = z.infer<typeof attemptEventSchema>;
export type EventType = AttemptEvent['type'];

/** With its place in the log, from 0, and its time. A snapshot has the hash of each file in place of its text. */
export type LoggedEvent<Type = EventType> = Extract<AttemptEvent, { type: Type }> & { sequence: number; at: string };
