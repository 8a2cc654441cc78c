import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { hasCode, InputError, messageOf } from '../../system/errors.js';
import { isFolder, visibleNames } from './cases.js';
import { fromPython } from './python-regex.js';

/** What a stream must hold: just this text, or else a match of the regex that it spells. */
export type Pattern = { text: string; regex: RegExp | undefined };

export type Vector = { name: string; argv: string[]; stdin: string; rc: number; stdout: Pattern; stderr: Pattern };

export type Skipped = { name: string; reason: string };

/** Reads a `test_vectors` folder. An error names every file that is wrong. */
export function readVectors(folder: string): (Vector | Skipped)[] {
  if (!isFolder(folder)) throw new InputError(`There is no folder ${folder}.`);
  const problems: string[] = [];
  const vectors = visibleNames(folder).flatMap((name) => {
    const path = join(folder, name);
    if (existsSync(join(path, 'setup'))) return { name, reason: 'it needs a setup script, which a probe cannot run' };
    if (!isFolder(path) && !/\.json$/i.test(name)) return [];
    const file = isFolder(path) ? join(path, 'cando_vector.json') : path;
    try {
      return { name, ...vectorOf(jsonIn(file)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`${file}: ${error.message}`);
      return [];
    }
  });
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  return vectors;
}

function jsonIn(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    if (hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')) throw new InputError('it must be saved as UTF-8.');
    const problem = error instanceof SyntaxError ? 'it is not JSON' : 'it cannot be read';
    throw new InputError(`${problem}: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

function vectorOf(json: unknown): Omit<Vector, 'name'> | Omit<Skipped, 'name'> {
  const { has_ub: undefinedBehaviour, env } = parse(reasonsToSkip, json);
  if (undefinedBehaviour != null && !/^false$/i.test(String(undefinedBehaviour))) {
    const kind = typeof undefinedBehaviour === 'string' && undefinedBehaviour ? ` (${undefinedBehaviour})` : '';
    return { reason: `it has undefined behaviour${kind}` };
  }
  if (Object.keys(env).length > 0) return { reason: 'it sets environment variables, which a probe cannot' };
  return parse(vectorSchema, json);
}

function parse<T>(schema: z.ZodType<T>, json: unknown): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}`);
  throw new InputError(`${problems.join('; ')}.`);
}

/** `null` is as good as absent. */
function optional<T>(schema: z.ZodType<T>, absent: unknown): z.ZodType<T> {
  return z.preprocess((value) => value ?? absent, schema);
}

/** Other keys are notes, unless they are these in another spelling, which it would be wrong to pass over. */
function fields<Shape extends z.ZodRawShape>(shape: Shape, error: string): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  const letters = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');
  return z.preprocess(
    (value, context) => {
      for (const key of Object.keys(value ?? {})) {
        const meant = Object.keys(shape).find((known) => known !== key && letters(known) === letters(key));
        if (meant) context.addIssue(`has the key "${key}", which must be spelled "${meant}"`);
      }
      return value;
    },
    z.object(shape, { error }),
  );
}

const text = z.string('must be a string');

const argument = z
  .union([z.string(), z.int().transform(String)], 'must be a string')
  .refine((value) => !value.includes('\0'), 'holds a NUL, which no argument can')
  .refine((value) => Buffer.byteLength(value) < 128 * 1024, 'is longer than Linux allows an argument to be');

const NO_STATUS = 'must be a whole number from 0 to 255';

/** Python gives a signal as a negative status, and a shell adds it to 128. */
const status = z
  .preprocess(
    (value) => (typeof value === 'string' && /^\s*[-+]?\d+\s*$/.test(value) ? Number(value) : value),
    z.int(NO_STATUS).min(-64, NO_STATUS).max(255, NO_STATUS),
  )
  .transform((rc) => (rc < 0 ? 128 - rc : rc));

const flag = z.preprocess(String, z.stringbool({ error: 'must be true or false' }));

const pattern = z
  .preprocess(
    (value) => (typeof value === 'string' ? { pattern: value } : value),
    fields({ pattern: optional(text, ''), is_regex: optional(flag, false) }, 'must be an object with a "pattern"'),
  )
  .transform(({ pattern, is_regex }, context): Pattern => {
    try {
      return { text: pattern, regex: is_regex ? fromPython(pattern) : undefined };
    } catch (error) {
      context.addIssue(`has a regex that cannot be used: ${messageOf(error)}`);
      return z.NEVER;
    }
  });

const NO_VECTOR = 'must be one JSON object';

const reasonsToSkip = fields(
  { has_ub: z.unknown().optional(), env: optional(z.record(z.string(), z.unknown(), 'must be an object'), {}) },
  NO_VECTOR,
);

const vectorSchema = fields(
  {
    argv: optional(z.array(argument, 'must be a list of strings'), []),
    stdin: optional(text, ''),
    rc: optional(status, 0),
    stdout: optional(pattern, ''),
    stderr: optional(pattern, ''),
  },
  NO_VECTOR,
);
