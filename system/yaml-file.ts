import type { Document } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { unknownName } from './nearest.js';
import { lineAt, MOST_PROBLEMS, readSavedText } from './saved-text.js';
import { count } from './text.js';
import { LARGEST_YAML } from './yaml-aliases.js';
import { offsetOf, parseYaml } from './yaml-document.js';

/** Whether the value at this path is passed on as JSON, where `1` and `"1"` differ. */
type IsJson = (path: string[]) => boolean;

/**
 * Reads a YAML file that a user wrote. Every scalar reaches the schema as text, so a hash of only digits or a quoted
 * number means what it says, but for those that `isJson` picks. An error names the file, the line and the key.
 */
export async function readYamlFile<T>(path: string, schema: z.ZodType<T>, isJson?: IsJson): Promise<T> {
  const text = readSavedText(path, LARGEST_YAML);
  const document = parseYaml(text, path);
  const texts = plainValue(document, path);
  const value = isJson ? withJson(texts, plainValue(parseYaml(text, path, 'core'), path), isJson) : texts;
  const parsed = schema.safeParse(value, { error: describeIssue });
  if (parsed.success) return parsed.data;

  const { issues } = parsed.error;
  const problems = issues.slice(0, MOST_PROBLEMS).map((issue) => {
    const culprit = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const line = lineAt(text, culprit.length > 0 ? offsetOf(document.contents, culprit) : 0);
    return `${path}:${line}: ${issue.path.join('.') || 'the file'} ${issue.message}`;
  });
  if (issues.length > MOST_PROBLEMS) problems.push(`And ${count(issues.length - MOST_PROBLEMS, 'more problem')}.`);
  throw new InputError(problems.join('\n'));
}

/** Reads what a program gives in place of such a file, by the same rules. `whose` begins each problem. */
export function parseSettings<T>(settings: unknown, schema: z.ZodType<T>, whose: string): T {
  const asText = (_: string, value: unknown): unknown =>
    typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  const parsed = schema.safeParse(JSON.parse(JSON.stringify(settings ?? null, asText)), { error: describeIssue });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${whose} ${path.join('.') || 'object'} ${message}`);
  throw new InputError(problems.slice(0, MOST_PROBLEMS).join('\n'));
}

function plainValue(document: Document, path: string): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 });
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
    if (issue.input === '') return `must be one of ${issue.values.join(', ')}`;
    return `has the unknown value ${unknownName(issue.input, issue.values.map(String))}`;
  }
  return undefined;
}
