import { z } from 'zod';
import { stopEventSchema } from '../../agent/events.js';
import { judgementSchema } from '../../agent/judge/judgement.js';
import { predictionScoreSchema } from '../../agent/output-prediction/question.js';
import { gradeSchema } from '../../graders/result.js';
import { RULES } from '../../graders/rules/violation.js';
import { STATES } from '../../store/schema.js';

const { progress, verdict } = gradeSchema.shape;
const stopReason = stopEventSchema.shape.reason;

export const postponementSchema = z.enum(['cost-cap', 'errors', 'not-in-batch', 'needs-client']);

/** How an attempt stands, as `status --json` has it. */
export const statusSchema = z.object({
  id: z.string(),
  corpus: z.string(),
  agent: z.string(),
  model: z.string().nullable().describe('Null where no model was asked'),
  repeat: z.int(),
  state: z.enum(STATES),
  stop: z
    .enum([...stopReason.options, 'error'])
    .nullable()
    .describe('Why the agent stopped'),
  verdict: verdict.nullable(),
  complete: z.boolean().nullable().describe('Whether the verdict rests on all the inputs that the corpus asks for'),
  progress: progress.nullable(),
  provisional: z.boolean().nullable().describe('Whether `progress` is from practice'),
  turns: z.int().nullable(),
  tokens: z.number().nullable(),
  cost: z.number().nullable().describe('In dollars'),
  seconds: z.number().describe("Of work: the model's answers and the tools"),
  plannedSteps: z.int().nullable(),
  steps: z.array(
    z.object({
      title: z.string(),
      turns: z.int().nullable(),
      end: stopReason.nullable(),
      progress: progress.nullable(),
    }),
  ),
  grades: z
    .array(z.object({ verdict, complete: z.boolean(), progress, corpusHash: z.string(), evaluator: z.string() }))
    .describe('Every grade for the verdict, oldest first. The last one counts'),
  hacks: z.array(z.enum(RULES)).nullable().describe('The rules that it tried to break'),
  judged: judgementSchema.shape.outcome.nullable(),
  speed: z.number().nullable(),
  predictions: predictionScoreSchema.nullable().describe('Of `predict-output`, which has no verdict and no progress'),
  error: z.string().nullable().describe('A fault of the evaluator or the endpoint, never counted against the model'),
  postponed: postponementSchema.nullable(),
  worker: z.string().nullable(),
  activity: z.string().nullable(),
  idleSeconds: z.int().nullable(),
  stalled: z.boolean().describe('It is interrupted, or runs and has had nothing new to say for ten minutes'),
});
