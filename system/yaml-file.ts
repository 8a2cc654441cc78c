import { readFile } from 'node:fs/promises';
import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.js';

/**
 * Reads a YAML file that a user wrote. Every scalar reaches the schema as text, so a hash of only digits or a quoted
 * number means what it says. An error names the file, the line and the key.
 */
export async function readYamlFile<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  });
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

  const parsed = schema.safeParse(plainValue(document, path), { error: describeIssue });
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

const SHAPES: Record<string, string> = { string: 'a single value', array: 'a list' };

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code === 'invalid_type') {
    return issue.input === undefined ? 'is missing' : `must be ${SHAPES[issue.expected] ?? 'a map of keys and values'}`;
  }
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    return `has the unknown key "${issue.keys[0]}"; the keys are ${Object.keys(issue.inst.shape).join(', ')}`;
  }
  return undefined;
}

/** Where the value at this path starts, or failing that its nearest parent. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const node = document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
