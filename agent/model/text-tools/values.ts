import { z } from 'zod';
import type { Tool } from '../../tools.js';

/** The arguments in which white space counts. Any other is trimmed. */
const VERBATIM = ['content', 'old', 'new', 'pattern'];

const WRAPPED = /^\s*(?:```\w*\r?\n(.*\n)[ \t]*```|<!\[CDATA\[(?:\r?\n)?(.*)\]\]>)\s*$/s;

export function parametersOf({ schema }: Tool): { name: string; isRequired: boolean }[] {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input' });
  return Object.keys(properties).map((name) => ({ name, isRequired: required.includes(name) }));
}

/** The arguments, from what stands between each one's tags. */
export function decodeValues(written: Record<string, string>): Record<string, string> {
  const decode = (name: string, text: string, isWhole: boolean): string => {
    if (!VERBATIM.includes(name)) return text.trim();
    const [, fenced, quoted] = WRAPPED.exec(text) ?? [];
    const value = fenced ?? quoted ?? text.replace(/^\r?\n/, '');
    return isWhole ? value : value.replace(/\n[ \t]*$/, '');
  };
  const old = decode('old', written.old ?? '', false);
  return Object.fromEntries(
    Object.entries(written).map(([name, text]) => [name, decode(name, text, isWholeLines(name, old))]),
  );
}

/** What to put between an argument's tags, so that it is read back as it is. */
export function encodeValue(name: string, value: string, old: string): string {
  if (isWholeLines(name, old)) return `\n${value}`;
  return value.includes('\n') ? `\n${value}\n` : value;
}

/**
 * A file, or text to append, keeps the line break before its closing tag, lest the next append join its last line.
 * Text to replace does not, since it may end in the middle of a line.
 */
function isWholeLines(name: string, old: string): boolean {
  return name === 'content' || (name === 'new' && old === '');
}
