import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { lineAt } from './saved-text.js';
import { DEEPEST_DATA, MOST_PROBLEMS, offsetOf } from './yaml-document.js';

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|([[{])|([\]}])/g;

/** Parses and checks JSON that starts on this line of a user's file. An error names the file, the line and the key. */
export function parseJson<T>(text: string, schema: z.ZodType<T>, path: string, firstLine = 1): T {
  const placeOf = (offset: number): string => `${path}:${firstLine + lineAt(text, offset) - 1}`;
  const parsed = schema.safeParse(jsonIn(text, placeOf));
  if (parsed.success) return parsed.data;
  // JSON is YAML, whose parser keeps positions.
  const { contents } = parseDocument(text, { uniqueKeys: false });
  const problems = parsed.error.issues
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => `${placeOf(offsetOf(contents, path))}: ${path.join('.') || 'it'} ${message}.`);
  throw new InputError(problems.join('\n'));
}

function jsonIn(text: string, placeOf: (offset: number) => string): unknown {
  const refuse = (offset: number, problem: string): never => {
    throw new InputError(`${placeOf(offset)}: ${problem}`);
  };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    refuse(offsetOfError(text, messageOf(error)), `it is not JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
  let depth = 0;
  for (const { 1: opens, 2: closes, index } of text.matchAll(STRING_OR_BRACKET)) {
    depth += opens ? 1 : closes ? -1 : 0;
    if (depth > DEEPEST_DATA) refuse(index, `this nests deeper than the limit of ${DEEPEST_DATA} levels.`);
  }
  return value;
}

/** V8 gives no position with an unexpected token. That is the last of the shortest start that has one. */
function offsetOfError(text: string, message: string): number {
  if (!message.startsWith('Unexpected token'))
    return Number(/at position (\d+)/.exec(message)?.[1] ?? text.trimEnd().length);
  let [sound, faulty] = [0, text.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    if (hasUnexpectedToken(text.slice(0, middle))) faulty = middle;
    else sound = middle;
  }
  return sound;
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return messageOf(error).startsWith('Unexpected token');
  }
}
