import { z } from 'zod';
import { judgementSchema } from '../../agent/judge/judgement.js';
import { limitsSchema } from '../../agent/limits.js';
import { endpointSchema } from '../../agent/model/endpoint.js';
import { markSchema } from '../../agent/output-prediction/question.js';
import { counterexampleSchema, gradeSchema } from '../../graders/result.js';
import { attemptedHackSchema } from '../../graders/rules/violation.js';
import { functionPairSchema } from '../../jobs/function-pairs.js';
import { seedlessGradeSchema } from '../../jobs/seedless.js';
import { assignmentSchema } from '../../store/events.js';
import { statusSchema } from './status.js';

const { progress } = gradeSchema.shape;

export const shownGradeSchema = seedlessGradeSchema.meta({ id: 'AttemptGrade' });

/** Parsing with it drops all else: addresses, headers, request bodies, commands and paths, any of which may hold a key. */
export const shownAssignmentSchema = z
  .object({
    corpus: assignmentSchema.shape.corpus.pick({ name: true, hash: true, released: true, variant: true }),
    settings: z.object({
      agent: z.string(),
      endpoint: endpointSchema
        .pick({
          name: true,
          model: true,
          temperature: true,
          topP: true,
          reasoningEffort: true,
          replyTokens: true,
          contextTokens: true,
          prices: true,
          cutoff: true,
          tools: true,
        })
        .optional(),
      limits: limitsSchema.optional(),
      optimise: z.boolean().optional(),
      questions: z.int().optional(),
    }),
    inputs: assignmentSchema.shape.inputs,
    judge: endpointSchema.pick({ name: true }).optional(),
  })
  .meta({ id: 'Assignment' });

export const attemptSchema = statusSchema
  .extend({
    run: z.string(),
    events: z.int().describe('How many its log has'),
    assignment: shownAssignmentSchema,
    grade: shownGradeSchema.nullable().describe('The latest, from practice or for the verdict'),
    gradeSequence: z.int().nullable().describe('Where it stands in the log, and so which crate it is of'),
    attempted: z.array(attemptedHackSchema).nullable().describe('Hacks tried at any time. Null before the verdict'),
    judgement: judgementSchema.nullable(),
  })
  .meta({ id: 'AttemptDetail' });

export const curveSchema = z.object({
  points: z
    .array(
      z.object({
        sequence: z.int(),
        turns: z.int().nullable(),
        tokens: z.number().nullable(),
        seconds: z.number(),
        progress,
        provisional: z.boolean(),
      }),
    )
    .describe('One for each grade, with all that was spent until then'),
});

export const outlineSchema = z.object({
  events: z.int().describe('How many the log had when this was made'),
  turns: z.array(z.int()).describe('The sequence of each turn'),
  steps: z.array(z.int()).describe('The sequence at which each step begins'),
  others: z.array(z.int()).describe('That of every other event, but for what follows from the one before it'),
});

export const functionsSchema = z.object({ functions: z.array(functionPairSchema) });

export const crateSchema = z.object({
  sequence: z.int().nullable().describe('Of the snapshot. Null where there is none yet'),
  files: z.record(z.string(), z.string()).describe('The SHA-256 of each file, by its path'),
});

export const crateFileSchema = z.object({ path: z.string(), text: z.string() });

export const diffSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(['added', 'changed', 'deleted']),
      added: z.int(),
      removed: z.int(),
      hunks: z.array(
        z.object({
          oldStart: z.int(),
          newStart: z.int(),
          lines: z.array(z.string()).describe('Each begins with `+`, `-` or a space'),
        }),
      ),
      isCut: z.boolean().describe('Whether lines were left out of `hunks` for their size'),
    }),
  ),
});

export const describedSchema = z
  .object({ input: z.string(), failure: z.string() })
  .describe('The counterexample in the words that agents read');

export const counterexamplesSchema = z.object({
  counterexamples: z.array(
    z.object({
      sequence: z.int().describe('Of the event that holds it'),
      probe: z.string(),
      counterexample: counterexampleSchema,
      described: describedSchema,
    }),
  ),
  next: z.int().nullable().describe('The `after` of the next page, if there is one'),
});

export const questionsSchema = z.object({
  total: z.int(),
  questions: z.array(
    z.object({
      number: z.int().describe('From 1'),
      probe: z.string(),
      input: z.string(),
      expected: z.string().describe('What the C emits'),
      prompt: z.string(),
      reply: z.string().nullable(),
      mark: markSchema,
    }),
  ),
  next: z.int().nullable().describe('The `after` of the next page, if there is one'),
});

export type Attempt = z.infer<typeof attemptSchema>;
export type Curve = z.infer<typeof curveSchema>;
export type Outline = z.infer<typeof outlineSchema>;
export type Functions = z.infer<typeof functionsSchema>;
export type Crate = z.infer<typeof crateSchema>;
export type CrateFile = z.infer<typeof crateFileSchema>;
export type Diff = z.infer<typeof diffSchema>;
export type Described = z.infer<typeof describedSchema>;
export type Counterexamples = z.infer<typeof counterexamplesSchema>;
export type Questions = z.infer<typeof questionsSchema>;
