import type { Tool } from '../../tools.js';
import { decodeValues, parametersOf } from './values.js';

/** A call, and how many characters it took. */
export type Found = { name: string; arguments: string; length: number };

type Value = { text: string; length: number };

const OPEN_ARGUMENT = /^\s*<(?:(?:parameter|param|arg)(?:\s+name)?\s*=\s*["']?(\w+)["']?|(\w+))\s*(\/?)>/;
const NEXT_CALL = String.raw`<(?:tool|tool_call|function|invoke)(?:\s+name|\s*=|>)`;

/** Reads the arguments of a call, in the text after its opening tag. */
export function readTaggedCall(text: string, name: string, tools: Tool[], isCutOff = false): Found {
  const tool = tools.find((each) => each.name === name);
  const parameters = tool ? parametersOf(tool).map((each) => each.name) : [];
  const close = `</(?:tool|tool_call|function|invoke${tool ? `|${name}` : ''})>`;
  const bodyOf = (from: string): string[] =>
    new RegExp(`^(.*?)(?:(${close})|(?=${NEXT_CALL})|$)`, 's').exec(from) ?? [];
  // Left as it was written, this is either JSON, which will do, or it is refused.
  const asWritten = (): Found => {
    const [whole = text, body = text] = bodyOf(text);
    return { name, arguments: body.trim() || '{}', length: whole.length };
  };

  const written: Record<string, string> = {};
  let rest = text;
  for (;;) {
    const [opening = '', named, key = named, isEmpty] = OPEN_ARGUMENT.exec(rest) ?? [];
    if (!key || !parameters.includes(key)) break;
    rest = rest.slice(opening.length);
    const tag = named ? 'param(?:eter)?|arg' : key;
    const value = isEmpty ? { text: '', length: 0 } : readValue(rest, `</(?:${tag})>`, close, isCutOff);
    if (!value || key in written || swallows(value.text, key, parameters)) return asWritten();
    written[key] = value.text;
    rest = rest.slice(value.length);
  }

  const [tail = '', stray = '', closing] = bodyOf(rest);
  const isJson = rest === text && stray.trim().startsWith('{');
  if (isJson || (closing && stray.trim() && parameters.length > 0)) return asWritten();
  const length = text.length - rest.length + (closing ? tail.length : 0);
  return { name, arguments: JSON.stringify(decodeValues(written)), length };
}

function readValue(text: string, end: string, close: string, isCutOff: boolean): Value | undefined {
  const callEnd = text.search(new RegExp(String.raw`(?<=^|\n)(?:${close}|${NEXT_CALL})|${close}\s*$`));
  const room = callEnd < 0 ? text : text.slice(0, callEnd);
  const upTo = (pattern: string): Value | undefined => {
    const [whole, value = ''] = new RegExp(pattern, 's').exec(room) ?? [];
    return whole === undefined ? undefined : { text: value, length: whole.length };
  };
  // Code may hold a closing tag too, so the first choice is one after which the call goes on.
  const certain = upTo(String.raw`^(.*?)${end}(?=\s*(?:<\w|${close}))`);
  // Half a file must not replace a whole one.
  if (certain || (isCutOff && callEnd < 0)) return certain;
  return upTo(`^(.*)${end}`) ?? { text: room, length: room.length };
}

/** Whether a value was left open, and took in the next argument. */
function swallows(value: string, key: string, parameters: string[]): boolean {
  return parameters.some((other) => other !== key && new RegExp(`^<${other}>`, 'm').test(value));
}
