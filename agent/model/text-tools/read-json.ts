import type { Tool } from '../../tools.js';
import { isObject, jsonOrNothing } from '../json.js';
import type { Found } from './read-tags.js';

const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/gs;

/** Reads `{"name": …, "arguments": …}` at the start of a text, which many models write whatever they are told. */
export function readJsonCall(text: string, tools: Tool[]): Found {
  const start = /^\s*(```\w*\s*)?(?=\{)/.exec(text)?.[0].length;
  const length = start === undefined ? 0 : endOfObject(text);
  const value = jsonOrNothing(text.slice(start, length));
  if (isObject(value)) {
    const { name, tool, arguments: named, parameters, args, ...beside } = value;
    const given = named ?? parameters ?? args ?? beside;
    const fence = start && text.slice(0, start).includes('```') ? /^\s*```/.exec(text.slice(length))?.[0] : '';
    return {
      name: String(name ?? tool ?? ''),
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
      length: length + (fence?.length ?? 0),
    };
  }
  const [written = text] = /^.+?(?=<\/?tool|$)/s.exec(text) ?? [];
  const name = tools.map((each) => each.name).find((each) => new RegExp(`^[^,]*\\b${each}\\b`).test(written)) ?? '';
  return { name, arguments: written.trim() || '(nothing)', length: written.length };
}

function endOfObject(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return index + 1;
  }
  return text.length;
}
