import { z } from 'zod';
import { type Precision, parseDate } from './dates.js';
import { knownSpelling } from './nearest.js';
import { parseNumber, type Scale } from './numbers.js';
import { respellKeys } from './respell.js';

/**
 * The schemas of what `readYamlFile` gives, in which every scalar is text. An editor sees numbers and nulls there, so
 * each says in `meta` what its JSON Schema accepts. `or` lists other forms, and `orItem` lets one item stand for a list.
 */

const NOTHING = { type: 'null' };

/** A map with our keys, in any spelling. */
export function yamlMap<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess(respellKeys(shape), z.strictObject(shape)) as z.ZodType<z.output<z.ZodObject<Shape>>>;
}

/** A map that may be left empty. */
export function orEmpty<T>(map: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => (isBlank(value) ? {} : value), map).meta({ or: [NOTHING] });
}

/** A list, or one item standing for the list of it. */
export function yamlList<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const asList = (value: unknown): unknown => (isBlank(value) ? [] : typeof value === 'string' ? [value] : value);
  return z.preprocess(asList, z.array(item)).meta({ or: [NOTHING], orItem: true });
}

/** One of our words, in any spelling. */
export function yamlChoice<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const respell = (value: unknown): unknown => (typeof value === 'string' && knownSpelling(value, words)) || value;
  return z.preprocess(respell, z.enum(words));
}

/** Text that may look like a number, as a name or a version can. */
export const yamlText = z.string().meta({ type: ['string', 'number'] });

export const yamlBoolean = z.stringbool({ error: 'must be true or false' }).meta({
  type: ['boolean', 'string'],
  pattern: `^(${['true', 'false', 'yes', 'no', 'on', 'off'].map(anyCase).join('|')})$`,
});

/** A count, such as `1000000`, `1,000,000` or `1e6`. */
export const yamlCount = numberThat('amount', 'must be a whole number above 0', (value) => {
  return Number.isSafeInteger(value) && value > 0;
}).meta({ type: ['integer', 'string'], minimum: 1 });

/** A decimal number, with both ends of its range included. */
export function yamlNumber(least: number, most: number, scale: Scale = 'amount'): z.ZodType<number> {
  const isInRange = (value: number): boolean => value >= least && value <= most;
  const meta = { type: ['number', 'string'], minimum: least, maximum: most };
  return numberThat(scale, `must be a number from ${least} to ${most}`, isInRange).meta(meta);
}

export function yamlWhole(least: number, most: number): z.ZodType<number> {
  return yamlNumber(least, most)
    .refine(Number.isInteger, 'must be a whole number')
    .meta({ type: ['integer', 'string'] });
}

/** As YYYY-MM-DD, or as much of that as was written. */
export function yamlDate(coarsest: Precision): z.ZodType<string> {
  const date = z.string().transform((text, context) => {
    const parsed = parseDate(text, coarsest);
    if ('date' in parsed) return parsed.date;
    context.addIssue(parsed.problem);
    return z.NEVER;
  });
  return date.meta({ type: ['string', 'number'], pattern: '\\d{4}' });
}

function numberThat(scale: Scale, rule: string, holds: (value: number) => boolean): z.ZodType<number> {
  const number = z.string().transform((text, context) => {
    const value = parseNumber(text, scale);
    if (typeof value === 'number' && holds(value)) return value;
    context.addIssue(typeof value === 'number' ? rule : value.problem);
    return z.NEVER;
  });
  return number.meta({ pattern: "^\\$?[-+]?[\\d.][\\d_,.'’\\s]*([eE][-+]?\\d+)?$" });
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'string' && /^(|~|null)$/i.test(value));
}

/** A JSON Schema's pattern takes no flags. */
function anyCase(word: string): string {
  return word.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
