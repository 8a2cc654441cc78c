import { z } from 'zod';
import { translatorOf } from '../system/text.js';
import { limitsSchema as limits } from './limits.js';
import { endpointSchema } from './model/endpoint.js';

/** What the user calls the model behind an agent that brings its own. */
const label = z.string().optional();

/** Who translates, or predicts outputs. It holds no key, and is stored so that the attempt can be resumed. */
export const agentSettingsSchema = z.discriminatedUnion('agent', [
  z.object({ agent: z.enum(['loop', 'one-shot']), endpoint: endpointSchema, limits, optimise: z.boolean().optional() }),
  z.object({ agent: z.literal('predict-output'), endpoint: endpointSchema, limits, questions: z.int() }),
  z.object({ agent: z.literal('replay'), recording: z.string().optional(), limits }),
  z.object({ agent: z.enum(['none', 'c2rust']) }),
  z.object({ agent: z.literal('mcp'), label, limits }),
  z.object({ agent: z.literal('submission'), label }),
  z.object({
    agent: z.literal('command'),
    command: z.string(),
    /** Where the user was, from which relative paths in the command and the shares are meant. */
    folder: z.string(),
    share: z.array(z.string()),
    shareWritable: z.array(z.string()),
    /** The names of variables, and never their values. */
    env: z.array(z.string()),
    label,
    limits,
  }),
]);

export type AgentSettings = z.infer<typeof agentSettingsSchema>;
export type McpSettings = Extract<AgentSettings, { agent: 'mcp' }>;
export type CommandSettings = Extract<AgentSettings, { agent: 'command' }>;

/** The name under which results count for a model. */
export function modelOf(settings: AgentSettings): string | null {
  if ('label' in settings) return settings.label ?? null;
  return 'endpoint' in settings ? settings.endpoint.name : null;
}

export function nameOf(settings: AgentSettings): string {
  return translatorOf({ agent: settings.agent, model: modelOf(settings) });
}

/** Attempts in one lane share a limit on how many run at once. Each endpoint is a lane, and so is each other agent. */
export function laneOf(settings: AgentSettings): { lane: string; limit: number | null } {
  if (!('endpoint' in settings)) return { lane: settings.agent, limit: null };
  return { lane: settings.endpoint.baseUrl, limit: settings.endpoint.concurrency ?? null };
}
