import { z } from 'zod';
import { shownValueSchema } from '../../graders/result.js';

export const questionSchema = z.object({
  probe: z.string(),
  /** Whether the probe tests the project's `main`, whose outputs have names and no order. */
  isProgram: z.boolean(),
  draws: z.array(shownValueSchema),
  /** The oracle's answer. A model may leave out an empty stream, and a file that is as it was given. */
  outputs: z.array(shownValueSchema.extend({ isOptional: z.boolean().optional() })),
});

/** Only the first three are scored. An `unreadable` reply holds no answer, and counts as wrong. */
export const markSchema = z.enum(['correct', 'wrong', 'unreadable', 'too-long', 'unasked']);

/** How an attempt at output prediction did. Its score is `correct / asked`, and it has none where `asked` is 0. */
export const predictionScoreSchema = z.object({
  correct: z.int(),
  /** Those that the model replied to. */
  asked: z.int(),
  /** How many of those would be right by always giving the commonest answer. */
  baseline: z.int(),
  /** How many of the wrong ones had no answer that could be read. */
  unreadable: z.int(),
  /** These two are not scored: their C did not fit the model's context, or a limit came first. */
  tooLong: z.int(),
  unasked: z.int(),
});

export type Question = z.infer<typeof questionSchema>;
export type Mark = z.infer<typeof markSchema>;
export type PredictionScore = z.infer<typeof predictionScoreSchema>;

export const DEFAULT_QUESTIONS = 20;

/** All of them, with their answers, are one event of the log. */
export const MOST_QUESTIONS = 1000;

/** The same for two questions that one answer would get right. */
export function answerKey({ outputs }: Question): string {
  return JSON.stringify(outputs.filter(({ isOptional }) => !isOptional).map(({ value }) => value));
}
