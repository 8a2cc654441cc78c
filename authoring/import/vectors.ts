import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../system/errors.js';
import { parseJson } from '../../system/json-text.js';
import { optional, respelledObject } from '../../system/respell.js';
import { findSavedFile, MIB } from '../../system/saved-file.js';
import { readSavedText } from '../../system/saved-text.js';
import { isFolder, visibleNames } from './cases.js';
import { fromPython } from './python-regex.js';

/** What a stream must hold: just this text, or else a match of the regex that it spells. */
export type Pattern = { text: string; regex: RegExp | undefined };

export type Vector = { name: string; argv: string[]; stdin: string; rc: number; stdout: Pattern; stderr: Pattern };

export type Skipped = { name: string; reason: string };

const VECTOR_FILE = 'cando_vector.json';
const LARGEST = 16 * MIB;

/** Reads a `test_vectors` folder. An error names every file that is wrong. */
export function readVectors(folder: string): (Vector | Skipped)[] {
  if (!isFolder(folder)) throw new InputError(`There is no folder ${folder}.`);
  const problems: string[] = [];
  const vectors = visibleNames(folder).flatMap((name) => {
    const path = join(folder, name);
    if (existsSync(join(path, 'setup'))) return { name, reason: 'it needs a setup script, which a probe cannot run' };
    if (!isFolder(path) && !/\.json$/i.test(name)) return [];
    try {
      const file = isFolder(path) ? (findSavedFile(path, VECTOR_FILE) ?? join(path, VECTOR_FILE)) : path;
      return { name, ...vectorIn(file) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
      return [];
    }
  });
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  return vectors;
}

function vectorIn(file: string): Omit<Vector, 'name'> | Omit<Skipped, 'name'> {
  const saved = readSavedText(file, LARGEST);
  const { has_ub: undefinedBehaviour, env } = parseJson(saved, reasonsToSkip, file);
  if (undefinedBehaviour != null && !/^"?false"?$/i.test(JSON.stringify(undefinedBehaviour))) {
    const kind = typeof undefinedBehaviour === 'string' && undefinedBehaviour ? ` (${undefinedBehaviour})` : '';
    return { reason: `it has undefined behaviour${kind}` };
  }
  if (Object.keys(env).length > 0) return { reason: 'it sets environment variables, which a probe cannot' };
  return parseJson(saved, vectorSchema, file);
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
    (value) => (typeof value === 'string' && /^\s*[-+]?\d+(\.0)?\s*$/.test(value) ? Number(value) : value),
    z.int(NO_STATUS).min(-64, NO_STATUS).max(255, NO_STATUS),
  )
  .transform((rc) => (rc < 0 ? 128 - rc : rc));

const flag = z.preprocess(
  (value) => (value instanceof Object ? '' : String(value)),
  z.stringbool({ error: 'must be true or false' }),
);

const pattern = z
  .preprocess(
    (value) => (typeof value === 'string' ? { pattern: value } : value),
    respelledObject(
      { pattern: optional(text, ''), is_regex: optional(flag, false) },
      'must be an object with a "pattern"',
    ),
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

const reasonsToSkip = respelledObject(
  { has_ub: z.unknown().optional(), env: optional(z.record(z.string(), z.unknown(), 'must be an object'), {}) },
  NO_VECTOR,
);

const vectorSchema = respelledObject(
  {
    argv: optional(z.array(argument, 'must be a list of strings'), []),
    stdin: optional(text, ''),
    rc: optional(status, 0),
    stdout: optional(pattern, ''),
    stderr: optional(pattern, ''),
  },
  NO_VECTOR,
);
