import { InputError, messageOf } from './errors.js';
import { lineAt } from './saved-text.js';
import { DEEPEST_DATA } from './yaml-document.js';

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|([[{])|([\]}])/g;

/** Parses JSON that starts on this line of a user's file. An error names the file and the line. */
export function parseJson(text: string, path: string, firstLine = 1): unknown {
  const refuse = (offset: number, problem: string): never => {
    throw new InputError(`${path}:${firstLine + lineAt(text, offset) - 1}: ${problem}`);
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
