import { z } from 'zod';
import { counterexampleSchema, gradeSchema } from '../graders/result.js';
import { markSchema, predictionScoreSchema, questionSchema } from './output-prediction/question.js';

export const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** As the model wrote them, which need not be valid JSON. */
  arguments: z.string(),
  /** What the provider attached to the call, and wants back with it. */
  attached: z.record(z.string(), z.unknown()).optional(),
});

/** `input` includes `cached`, and `output` includes reasoning. */
const tokens = z.object({ input: z.int(), output: z.int(), cached: z.int().optional() });

const turn = z.object({
  text: z.string(),
  calls: z.array(toolCallSchema),
  /** The provider's own fields with the model's reasoning, which go back to it as they came. */
  reasoning: z.record(z.string(), z.unknown()).optional(),
  /** The reply ended at the limit on its tokens. */
  isCutOff: z.boolean().optional(),
  /** Null where the endpoint did not say. */
  tokens: tokens.nullable(),
  /** In dollars. Null where the tokens or the prices are unknown. */
  cost: z.number().nullable(),
  /** Of the request that succeeded, without earlier tries and waits. */
  seconds: z.number(),
});

/** Why a step or an agent stopped. It says nothing of how good the translation is. */
const stopReason = z.enum([
  'finished',
  'turn-limit',
  'token-limit',
  'cost-limit',
  'time-limit',
  'context-limit',
  'stuck',
  'end-of-replay',
  'disconnected',
]);

export const agentEventSchemas = [
  z.object({ type: z.literal('plan'), steps: z.array(z.string()), system: z.string(), promptsHash: z.string() }),
  /** `brief` stands in for a prompt that is too long for the model. */
  z.object({
    type: z.literal('step'),
    title: z.string(),
    prompt: z.string(),
    brief: z.string(),
    /** Its work is kept only if the verdict is still `solved`. */
    isOptimising: z.boolean().optional(),
  }),
  /** `asked` is how many characters the model was sent. Limits go by `guessedCost` where the endpoint counts no tokens. */
  turn.extend({ type: z.literal('turn'), asked: z.int(), guessedCost: z.number().optional() }),
  z.object({
    type: z.literal('tool-result'),
    callId: z.string(),
    output: z.string(),
    isError: z.boolean(),
    seconds: z.number(),
  }),
  z.object({ type: z.literal('reminder'), text: z.string() }),
  /** From here on the model reads `prompt` and the last `keptTurns`, in place of the step so far. */
  z.object({ type: z.literal('compaction'), prompt: z.string(), keptTurns: z.int() }),
  /** The endpoint refused a request of so many characters as too long. */
  z.object({ type: z.literal('overflow'), asked: z.int() }),
  z.object({ type: z.literal('snapshot'), files: z.record(z.string(), z.string()) }),
  /** Found in practice, and so shown to the agent. */
  z.object({ type: z.literal('counterexample'), probe: z.string(), counterexample: counterexampleSchema }),
  /** A provisional grade is from practice, on few inputs. A regrade's has the blob in which its corpus is `stored`. */
  z.object({ type: z.literal('grade'), grade: gradeSchema, provisional: z.boolean(), stored: z.string().optional() }),
  /** What the optimising step left got this grade for the verdict, so the crate from before that step takes its place. */
  z.object({ type: z.literal('restored'), refused: gradeSchema }),
  z.object({ type: z.literal('step-end'), reason: stopReason }),
  /** Working time that is in no turn: a command's, its calls included, or a client's after its last call. */
  z.object({ type: z.literal('worked'), seconds: z.number() }),
  /** A command ran `check` or `test`. We cannot see its turns. */
  z.object({ type: z.literal('call'), call: toolCallSchema }),
  /** What a command printed, on either stream. */
  z.object({ type: z.literal('output'), text: z.string() }),
  /** A command ended before its time was up. The code is null where it was killed from outside. */
  z.object({ type: z.literal('exit'), code: z.int().nullable() }),
  /** Of output prediction, with the C that is shown for each probe. Each then gets a `turn` or an `overflow`, in order. */
  z.object({
    type: z.literal('questions'),
    system: z.string(),
    code: z.record(z.string(), z.string()),
    questions: z.array(questionSchema),
    promptsHash: z.string(),
  }),
  /** One for each question. It stands in for a grade. */
  z.object({ type: z.literal('marks'), marks: z.array(markSchema), score: predictionScoreSchema }),
] as const;

export const stopEventSchema = z.object({ type: z.literal('stop'), reason: stopReason });

export type AgentEvent = z.infer<(typeof agentEventSchemas)[number]>;
export type EventOf<Type extends AgentEvent['type']> = Extract<AgentEvent, { type: Type }>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Tokens = z.infer<typeof tokens>;
export type Turn = z.infer<typeof turn>;
export type StopReason = z.infer<typeof stopReason>;

export function ofType<Type extends AgentEvent['type']>(events: readonly AgentEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}
