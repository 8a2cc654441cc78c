import { z } from 'zod';
import { toolCallSchema } from '../events.js';

const linesSchema = z.object({ path: z.string(), from: z.int(), to: z.int() });

const citationSchema = linesSchema
  .extend({
    start: z.int().describe("Where it begins in the answer's text, in UTF-16 code units"),
    end: z.int(),
    problem: z
      .enum(['no-such-file', 'ambiguous-file', 'no-such-line'])
      .nullable()
      .describe('Null if these lines exist, which does not show that they bear the claim out'),
    quote: z.array(z.string()).describe('The first of the cited lines. Empty if it has a problem'),
  })
  .meta({ id: 'Citation' });

const messageSchema = z.discriminatedUnion('role', [
  z.object({ role: z.literal('user'), text: z.string() }),
  z.object({
    role: z.literal('assistant'),
    text: z.string(),
    calls: z.array(toolCallSchema),
    reasoning: z.record(z.string(), z.unknown()).optional(),
  }),
  z.object({ role: z.literal('tool'), callId: z.string(), text: z.string() }),
]);

/** What people are shown of an answer. */
export const shownAnswerSchema = z.object({
  text: z.string().describe('Empty if the model gave no answer'),
  stop: z.enum(['answered', 'cut-off', 'no-answer', 'turn-limit', 'context-limit']),
  citations: z.array(citationSchema).describe('In the order of the text'),
  read: z.array(linesSchema),
  searched: z.array(z.string()),
  turns: z.int(),
  seconds: z
    .number()
    .describe("Latency: the model's replies and the tools, without failed requests and waits to retry"),
  tokens: z.object({ input: z.int(), output: z.int() }).nullable(),
  cost: z.number().nullable().describe('In dollars'),
});

/** `messages` are for a follow-up. They hold the provider's own fields, and so can give the model away. */
const answerSchema = shownAnswerSchema.extend({ messages: z.array(messageSchema) });

export const exchangeSchema = z.object({ question: z.string(), answer: answerSchema });

export type Lines = z.infer<typeof linesSchema>;
export type Citation = z.infer<typeof citationSchema>;
export type ShownAnswer = z.infer<typeof shownAnswerSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type Exchange = z.infer<typeof exchangeSchema>;
