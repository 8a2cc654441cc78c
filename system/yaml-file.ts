import { type Document, isAlias, isCollection, isPair, isScalar } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { unknownName } from './nearest.js';
import { MIB } from './saved-file.js';
import { lineAt, readSavedText } from './saved-text.js';
import { count } from './text.js';
import { DEEPEST_DATA, MOST_PROBLEMS, offsetOf, parseYaml } from './yaml-document.js';

/** Whether the value at this path is passed on as JSON, where `1` and `"1"` differ. */
type IsJson = (path: string[]) => boolean;

const LARGEST = MIB;

/**
 * Reads a YAML file that a user wrote. Every scalar reaches the schema as text, so a hash of only digits or a quoted
 * number means what it says, but for those that `isJson` picks. An error names the file, the line and the key.
 */
export async function readYamlFile<T>(path: string, schema: z.ZodType<T>, isJson?: IsJson): Promise<T> {
  const text = readSavedText(path, LARGEST);
  const document = parseYaml(text, path);
  requireModestAliases(document, path);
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

/** With its aliases written out, a file must still keep to the limits. */
function requireModestAliases(document: Document, path: string): void {
  const targets = new Map<unknown, unknown>();
  let size = 0;
  const measure = (node: unknown, depth: number): void => {
    size += isScalar(node) ? String(node.source).length : Number(isCollection(node));
    if (size > LARGEST || depth > DEEPEST_DATA) {
      const limit = size > LARGEST ? `${LARGEST / MIB} MiB` : `${DEEPEST_DATA} levels`;
      throw new InputError(`${path}: with any aliases written out, it is beyond the limit of ${limit}.`);
    }
    if (isAlias(node) && !targets.has(node)) targets.set(node, node.resolve(document));
    if (isAlias(node)) measure(targets.get(node), depth);
    else if (isPair(node)) for (const side of [node.key, node.value]) measure(side, depth);
    else if (isCollection(node)) for (const item of node.items) measure(item, depth + 1);
  };
  measure(document.contents, 0);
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
