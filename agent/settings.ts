import { z } from 'zod';
import { limitsSchema as limits } from './limits.js';
import { endpointSchema } from './model/endpoint.js';

/** Who translates. It holds no key, and is stored so that the attempt can be resumed. */
export const agentSettingsSchema = z.discriminatedUnion('agent', [
  z.object({ agent: z.enum(['loop', 'one-shot']), endpoint: endpointSchema, limits }),
  z.object({ agent: z.literal('replay'), recording: z.string().optional(), limits }),
  z.object({ agent: z.literal('none') }),
]);

export type AgentSettings = z.infer<typeof agentSettingsSchema>;

/** The name under which results count for a model. */
export function modelOf(settings: AgentSettings): string | null {
  return 'endpoint' in settings ? settings.endpoint.name : null;
}
