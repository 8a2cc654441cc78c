import { readFile } from 'node:fs/promises';
import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { unknownName } from './nearest.js';

/** Whether the value at this path is passed on as JSON, where `1` and `"1"` differ. */
type IsJson = (path: string[]) => boolean;

/**
 * Reads a YAML file that a user wrote. Every scalar reaches the schema as text, so a hash of only digits or a quoted
 * number means what it says, but for those that `isJson` picks. An error names the file, the line and the key.
 */
export async function readYamlFile<T>(path: string, schema: z.ZodType<T>, isJson?: IsJson): Promise<T> {
  const saved = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  });
  // The parser takes a lone CR for text, so a comment on the first line would hide the whole file.
  const text = saved.replace(/\r(?!\n)/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', merge: true, prettyErrors: false, lineCounter });
  const at = (offset: number): string => `${path}:${lineCounter.linePos(offset).line}`;

  const [syntaxError] = document.errors;
  if (syntaxError) {
    // After a key without a value, the position is still at the end of that key's line.
    const [start] = syntaxError.pos;
    const skipped = syntaxError.code === 'DUPLICATE_KEY' ? text.slice(start).search(/\S/) : 0;
    throw new InputError(`${at(start + skipped)}: ${syntaxError.message}`);
  }

  const texts = plainValue(document, path);
  const typed = isJson && plainValue(parseDocument(text, { merge: true, stringKeys: true }), path);
  const parsed = schema.safeParse(isJson ? withJson(texts, typed, isJson) : texts, { error: describeIssue });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => {
    const culprit = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    return `${at(offsetOf(document, culprit))}: ${issue.path.join('.') || 'the file'} ${issue.message}`;
  });
  throw new InputError(problems.join('\n'));
}

/** A count, such as `1000000`, `1_000_000` or `1e6`. */
export const yamlCount = z
  .string()
  .transform((text) => (/^[\d_]+(e\d+)?$/i.test(text) ? Number(text.replaceAll('_', '')) : 0))
  .refine((value) => Number.isSafeInteger(value) && value > 0, 'must be a whole number above 0');

/** A decimal number, with both ends of its range included. */
export function yamlNumber(least: number, most: number): z.ZodType<number> {
  return z
    .string()
    .transform((text) =>
      /^[-+]?(\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replaceAll('_', '')) : NaN,
    )
    .refine((value) => value >= least && value <= most, `must be a number from ${least} to ${most}`);
}

export const yamlBoolean = z.stringbool({ error: 'must be true or false' });

/** A list, or one item standing for the list of it. */
export function yamlList<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (typeof value === 'string' ? [value].filter(Boolean) : value), z.array(item));
}

function plainValue(document: Document, path: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

function withJson(texts: unknown, typed: unknown, isJson: IsJson, path: string[] = []): unknown {
  if (isJson(path)) return typed;
  if (!(texts instanceof Object && typed instanceof Object) || Array.isArray(texts)) return texts;
  return Object.fromEntries(
    Object.entries(texts).map(([key, value]) => [
      key,
      withJson(value, Reflect.get(typed, key), isJson, [...path, key]),
    ]),
  );
}

const SHAPES: Record<string, string> = { string: 'a single value', array: 'a list' };

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code === 'invalid_type') {
    return issue.input === undefined ? 'is missing' : `must be ${SHAPES[issue.expected] ?? 'a map of keys and values'}`;
  }
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    return `has the unknown key ${unknownName(issue.keys[0] ?? '', Object.keys(issue.inst.shape))}`;
  }
  if (issue.code === 'invalid_value') {
    if (typeof issue.input !== 'string') return issue.input === undefined ? 'is missing' : `must be ${SHAPES.string}`;
    return `has the unknown value ${unknownName(issue.input, issue.values.map(String))}`;
  }
  return undefined;
}

/** Where the value at this path starts, or failing that its nearest parent. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const node = document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
