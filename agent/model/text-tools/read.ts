import type { ToolCall } from '../../events.js';
import type { Tool } from '../../tools.js';
import type { Reply } from '../reply.js';
import { readJsonCall } from './read-json.js';
import { readTaggedCall } from './read-tags.js';

/** `<tool name="check">`, and how other models were trained to spell that, such as `<function=check>`. */
const NAMED_TAG = String.raw`<(?:tool|tool_call|function|invoke)(?:\s+name)?\s*=\s*["']?(?<named>[^\s"'<>/]*)["']?\s*/?>`;

/** Calls that a model only thinks about are not made. A chat template may have opened the tag for it. */
export const THINKING = /^\s*<think>.*?(<\/think>|$)|^.*?\n<\/think>/s;

/** What is left around calls once they are taken out. */
const WRAPPING = /<\/?(tool|tool_calls?|function_calls)>|^```\w*\s*^```$/gm;

/** Moves the calls that are written in a reply's text to its list of calls. A malformed one stays so, to be refused. */
export function readCalls(reply: Reply, tools: Tool[]): Reply {
  const opening = openingOf(tools.map(({ name }) => name).join('|'));
  const [thinking = ''] = THINKING.exec(reply.text) ?? [];
  const calls: ToolCall[] = [];
  let [prose, rest] = [thinking, reply.text.slice(thinking.length)];
  for (;;) {
    const match = opening.exec(rest);
    const before = rest.slice(0, match?.index);
    // A model that goes on to make up a result has not seen the real one, so what follows rests on nothing.
    const invented = calls.length > 0 ? before.search(/<(tool_)?(result|response)\b/) : -1;
    prose += invented < 0 ? before : before.slice(0, invented);
    if (!match || invented >= 0) break;

    rest = rest.slice(match.index + match[0].length);
    const name = match.groups?.named ?? match.groups?.bare;
    const { length, ...call } =
      name === undefined
        ? readJsonCall(rest, tools)
        : match[0].endsWith('/>')
          ? { name, arguments: '{}', length: 0 }
          : readTaggedCall(rest, name, tools, reply.isCutOff);
    calls.push({ id: '', ...call });
    rest = rest.slice(length);
  }
  if (calls.length === 0) return reply;
  const text = prose
    .replace(WRAPPING, '')
    .replace(WRAPPING, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return { ...reply, text, calls: [...calls, ...reply.calls] };
}

function openingOf(names: string): RegExp {
  const bareTag = String.raw`^[ \t]*<(?<bare>${names})\s*/?>`;
  // Before a single backquote, the tag is only spoken of.
  const json = String.raw`<tool(?:_call)?>(?!\s*<|\x60(?!\x60))|(?=\{\s*"(?:name|tool)"\s*:\s*"(?:${names})")`;
  return new RegExp([NAMED_TAG, bareTag, json].join('|'), 'm');
}
