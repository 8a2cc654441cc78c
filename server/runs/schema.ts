import { z } from 'zod';
import { gradeSchema } from '../../graders/result.js';
import { SORTS } from '../../store/attempt-list.js';
import { STATES } from '../../store/schema.js';
import { postponementSchema, statusSchema } from '../attempts/status.js';
import { nameSchema, paging, totalSchema } from '../queries.js';

const { verdict, progress } = gradeSchema.shape;
const state = z.enum(STATES);
const figure = z.number().nullable();
const translator = { agent: z.string(), model: z.string().nullable().describe('Null where no model was asked') };

const totals = {
  counts: z.record(state, z.int()),
  stalled: z.int().describe('How many are interrupted, or run and have had nothing new to say for ten minutes'),
  verdicts: z.partialRecord(verdict, z.int()).describe('Of the graded ones'),
  passing: figure.describe('The mean over those with a verdict other than `error`'),
  tokens: figure,
  cost: figure.describe('In dollars, of the attempts whose cost is known'),
  unpriced: z.int().describe('How many asked a model, and have an unknown cost'),
};

export const runsQuerySchema = z.object(paging(50, 200));

const listedRun = z.object({
  run: z.string(),
  createdAt: z.string(),
  lastRunAt: z.string().describe('The last time that it was run or resumed'),
  ...totals,
});

export const runListSchema = z.object({ total: totalSchema, runs: z.array(listedRun) }).meta({ id: 'RunList' });

export const runSchema = z
  .object({
    run: z.string(),
    ...totals,
    maxCost: figure,
    postponed: z.partialRecord(postponementSchema, z.int()),
    due: z.int().describe('How many are still to be worked on'),
    resumable: z.int().describe('How many wait for `resume`'),
    secondsLeft: figure,
    corpora: z.array(z.string()),
    translators: z.array(z.object({ ...translator, ...totals })),
    workers: z.array(z.object({ name: z.string(), attempts: z.int(), silentSeconds: z.int() })),
    advice: z
      .array(z.object({ text: z.string(), command: z.string().nullable() }))
      .describe('Why it does not go on by itself, and what to run'),
  })
  .meta({ id: 'Run' });

/** It is strict, since a misspelt filter would list the wrong attempts in silence. */
export const attemptsQuerySchema = z.strictObject({
  run: nameSchema.optional(),
  corpus: nameSchema.optional(),
  agent: nameSchema.optional(),
  model: nameSchema.optional(),
  state: state.optional(),
  verdict: verdict.optional(),
  attention: z.stringbool().optional().describe('Only those that are stalled or ended in an error'),
  sort: z.enum(SORTS).default('number').describe('By `number`, the latest run comes first. What is unknown comes last'),
  order: z.enum(['asc', 'desc']).default('asc'),
  ...paging(100, 500),
});

const listedAttempt = statusSchema
  .omit({ steps: true, plannedSteps: true, grades: true })
  .extend({
    run: z.string(),
    step: z
      .object({ number: z.int(), of: z.int().nullable(), title: z.string() })
      .nullable()
      .describe('The last begun'),
    events: z.int().describe('How many its log holds'),
    changedAt: z.string(),
  })
  .meta({ id: 'ListedAttempt' });

export const attemptListSchema = z
  .object({ total: totalSchema, attempts: z.array(listedAttempt) })
  .meta({ id: 'AttemptList' });

export const gridQuerySchema = z.object(paging(25, 100));

const mark = z.object({ id: z.string(), state, verdict: verdict.nullable(), stalled: z.boolean() });

const cell = z.object({
  ...translator,
  attempts: z.int(),
  solved: z.int(),
  stalled: z.int(),
  errors: z.int(),
  progress: progress.nullable().describe('The mean over those that have one, from practice or not, errors aside'),
  predicted: figure.describe('The mean share of outputs predicted'),
  marks: z.array(mark).describe('One for each repeat. Of very many, first those that need attention'),
});

const variant = z.object({ of: z.string(), operators: z.array(z.string()), seed: z.int() });

export const gridSchema = z
  .object({
    total: totalSchema,
    rows: z.array(z.object({ corpus: z.string(), variant: variant.nullable(), cells: z.array(cell) })),
  })
  .meta({ id: 'Grid' });

export type RunList = z.infer<typeof runListSchema>;
export type Run = z.infer<typeof runSchema>;
export type AttemptList = z.infer<typeof attemptListSchema>;
export type ListedAttempt = z.infer<typeof listedAttempt>;
export type Grid = z.infer<typeof gridSchema>;
