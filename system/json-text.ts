import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.js';
import { DEEPEST_DATA, lineAt, MOST_PROBLEMS, type Refuse } from './saved-text.js';
import { offsetOf } from './yaml-document.js';

/** Parses and checks JSON that starts on this line of a user's file. An error names the file, the line and the key. */
export function parseJson<T>(text: string, schema: z.ZodType<T>, path: string, firstLine = 1): T {
  const placeOf = (offset: number): string => `${path}:${firstLine + lineAt(text, offset) - 1}`;
  const parsed = schema.safeParse(jsonIn(text, placeOf));
  if (parsed.success) return parsed.data;
  // JSON is YAML, whose parser keeps positions.
  const contents = text.trimEnd().includes('\n') ? parseDocument(text, { uniqueKeys: false }).contents : undefined;
  const problems = parsed.error.issues
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => `${placeOf(offsetOf(contents, path))}: ${path.join('.') || 'it'} ${message}.`);
  throw new InputError(problems.join('\n'));
}

function jsonIn(text: string, placeOf: (offset: number) => string): unknown {
  const refuse: Refuse = (offset, problem) => {
    throw new InputError(`${placeOf(offset)}: ${problem}`);
  };
  let [depth, isInString] = [0, false];
  for (const { 0: mark, index } of text.matchAll(/\\.|["[\]{}]/g)) {
    if (mark === '"') isInString = !isInString;
    else if (!isInString) depth += '[{'.includes(mark) ? 1 : -1;
    if (depth > DEEPEST_DATA) refuse(index, `this nests deeper than the limit of ${DEEPEST_DATA} levels.`);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(offsetOfError(text, messageOf(error)), `it is not JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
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
