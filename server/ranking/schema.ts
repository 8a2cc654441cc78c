import { z } from 'zod';
import type { ReportOptions } from '../../jobs/report/options.js';
import { AXES, reportSchema, timelineSchema } from '../../jobs/report/schema.js';

const name = z.string().regex(/^[^\0]+$/, 'must not be empty, or hold NUL');

const flag = (description: string): z.ZodOptional<z.ZodCodec<z.ZodString, z.ZodBoolean>> =>
  z.stringbool().optional().describe(description);

/** A parameter that is given once comes as itself, and not as a list. */
function repeatable<Item extends z.ZodType>(item: Item, most: number): z.ZodOptional<z.ZodType<z.output<Item>[]>> {
  return z.preprocess((value) => [value].flat(), z.array(item).max(most)).optional();
}

/** Which attempts count, and how. It is strict, since a misspelt option would change every figure in silence. */
export const scopeQuery = z.strictObject({
  run: repeatable(name, 200).describe('Only these runs. By default, all'),
  corpus: name.optional().describe('Only the attempts at this corpus. For a variant, give `onVariants` too'),
  asOf: z.string().optional().describe('Only what was known by the end of that day in UTC, or by that time'),
  releasedFrom: z.string().optional().describe('Only corpora released on or after that day, month or year'),
  releasedTo: z.string().optional().describe('Only corpora released on or before it'),
  common: flag('Only corpora at which every entrant has a scored attempt'),
  onVariants: flag('Score variants in place of their originals'),
  includeIncomplete: flag('Also score grades on fewer inputs than the corpus asks for'),
  allVersions: flag('Also score grades on other versions of a corpus'),
  withoutFlagged: flag('Score 0 for an attempt that the judge flagged'),
});

export const rankingQuery = scopeQuery
  .extend({
    k: repeatable(z.coerce.number().int().min(1).max(1_000_000), 10).describe('For pass@k and Opt@k'),
    curve: z.enum(AXES).optional().describe('What the progress curve is drawn over. By default, tokens'),
    horizon: z.coerce.number().int().min(1).optional().describe('Where it ends. By default, the most that was spent'),
    cutoff: repeatable(z.string().regex(/^.+=[^=]+$/, 'must be MODEL=DATE, such as gpt-5=2024-09'), 50).describe(
      "A model's training cutoff as MODEL=DATE, in place of the recorded one",
    ),
    a: name.optional().describe('With `b`, the two entrants of `comparison`'),
    b: name.optional(),
  })
  .refine(({ a, b }) => (a === undefined) === (b === undefined), 'A comparison takes both a and b');

export const rankingSchema = reportSchema.meta({ id: 'Ranking' });

export const pointsSchema = timelineSchema.meta({ id: 'PointsOverTime' });

export const choicesSchema = z
  .object({
    runs: z.array(z.string()).describe('Oldest first'),
    entrants: z.array(z.string()).describe('Of all runs together, in order of appearance'),
  })
  .meta({ id: 'RankingChoices' });

export type Choices = z.infer<typeof choicesSchema>;

export function optionsOf({ run: _, cutoff, a, b, ...options }: z.infer<typeof rankingQuery>): ReportOptions {
  return {
    ...options,
    cutoffs: cutoff?.map((each) => each.split(/=(?=[^=]+$)/) as [string, string]),
    compare: a !== undefined && b !== undefined ? [a, b] : undefined,
  };
}
