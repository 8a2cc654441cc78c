import { z } from 'zod';
import { gradeSchema } from '../graders/result.js';

const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  /** As the model wrote them, which need not be valid JSON. */
  arguments: z.string(),
});

const turn = z.object({
  text: z.string(),
  calls: z.array(toolCall),
  /** Null where the endpoint did not say. */
  tokens: z.object({ input: z.int(), output: z.int() }).nullable(),
});

/** Why a step or an agent stopped. It says nothing of how good the translation is. */
const stopReason = z.enum(['finished', 'turn-limit', 'context-limit', 'stuck', 'end-of-replay']);

export const agentEventSchemas = [
  z.object({ type: z.literal('plan'), steps: z.array(z.string()), system: z.string(), promptsHash: z.string() }),
  z.object({ type: z.literal('step'), title: z.string(), prompt: z.string() }),
  turn.extend({ type: z.literal('turn') }),
  z.object({ type: z.literal('tool-result'), callId: z.string(), output: z.string(), isError: z.boolean() }),
  z.object({ type: z.literal('reminder'), text: z.string() }),
  z.object({ type: z.literal('snapshot'), files: z.record(z.string(), z.string()) }),
  /** A provisional grade is from practice, on few inputs. */
  z.object({ type: z.literal('grade'), grade: gradeSchema, provisional: z.boolean() }),
  z.object({ type: z.literal('step-end'), reason: stopReason }),
] as const;

export const stopEventSchema = z.object({ type: z.literal('stop'), reason: stopReason });

export type AgentEvent = z.infer<(typeof agentEventSchemas)[number]>;
export type ToolCall = z.infer<typeof toolCall>;
export type Turn = z.infer<typeof turn>;
export type StopReason = z.infer<typeof stopReason>;

/** What a model reads in one step, after the system prompt. */
export type Message = Extract<AgentEvent, { type: 'step' | 'turn' | 'tool-result' | 'reminder' }>;
