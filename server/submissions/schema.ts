import { z } from 'zod';
import { counterexampleSchema, gradeSchema } from '../../graders/result.js';
import { nameSchema, paging, totalSchema } from '../queries.js';

export const offerSchema = z
  .strictObject({
    corpus: nameSchema.max(500).describe('Its name, as GET /api/corpora lists it'),
    files: z
      .record(
        z.string(),
        z.string().refine((text) => text.isWellFormed(), 'Must be Unicode, which Rust requires'),
      )
      .describe('The text of each file by its path, such as `src/lib.rs`. Only `src/**/*.rs` is taken'),
    label: z
      .string()
      .regex(/^\w[\w.+-]{0,63}$/, 'Must be 1 to 64 ASCII letters, digits and . + - _')
      .optional()
      .describe('Which of your translators made it. The ranking then counts it for `SUBMITTER/LABEL`'),
  })
  .meta({ id: 'NewSubmission' });

export const submissionsQuerySchema = z.object(paging(50, 200));

const { verdict, progress, probes } = gradeSchema.shape;

const listedSchema = z.object({
  id: z.string(),
  submitter: z.string(),
  label: z.string().nullable(),
  corpus: z.string(),
  corpusVersion: z.string().nullable().describe('Null until its corpus is at hand'),
  attempt: z.string().nullable().describe('Its id in the run `submissions`. Null until its corpus is at hand'),
  createdAt: z.string(),
  ignored: z.array(z.string()).describe('The files that were sent, and not taken'),
  state: z.enum(['queued', 'grading', 'graded', 'errored', 'cancelled']).describe('The last three are final'),
  verdict: verdict.nullable(),
  progress: progress.nullable(),
  error: z.string().nullable().describe('With the state `errored`, which is never counted against the submitter'),
});

/** Parsing drops whatever is not listed here. A field that is added to a grade stays hidden until it is. */
export const openGradeSchema = gradeSchema
  .pick({ complete: true, build: true, violations: true, unsafe: true, lines: true, modules: true })
  .extend({
    probes: z.array(
      probes.element.pick({ name: true, final: true, status: true }).extend({
        inputs: z.int().nullable().describe('How many it passed. Null unless it passed all'),
        reason: z.string().nullable().describe('Why it is missing'),
        counterexample: counterexampleSchema
          .nullable()
          .describe("From the practice inputs. Null where only the verdict's secret inputs show the failure"),
      }),
    ),
    speed: z.number().nullable().describe("The C's time divided by the Rust's"),
  });

export const submissionSchema = listedSchema.extend({ grade: openGradeSchema.nullable() }).meta({ id: 'Submission' });

export const submissionListSchema = z
  .object({ total: totalSchema, submissions: z.array(listedSchema) })
  .meta({ id: 'SubmissionList' });

export type ListedSubmission = z.infer<typeof listedSchema>;
export type ShownSubmission = z.infer<typeof submissionSchema>;
export type OpenGrade = z.infer<typeof openGradeSchema>;
