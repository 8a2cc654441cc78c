import { paragraphs } from '../../../system/text.js';
import type { ToolCall } from '../../events.js';
import { prompt } from '../../prompts.js';
import type { Tool } from '../../tools.js';
import { isObject, jsonOrNothing } from '../json.js';
import type { Conversation, Message } from '../model.js';
import { encodeValue, parametersOf } from './values.js';

/** The same conversation for a model without tool calling: only text, from the user and the model by turns. */
export function inPlainText(conversation: Conversation): Conversation {
  const { system, messages, tools } = conversation;
  const plain: Message[] = [];
  let calls: ToolCall[] = [];
  for (const message of messages) {
    const last = plain.at(-1);
    if (message.role === 'assistant') {
      calls = message.calls;
      plain.push({ ...message, text: paragraphs(message.text, ...calls.map(writeCall)), calls: [] });
      continue;
    }
    const call = message.role === 'tool' ? calls.find(({ id }) => id === message.callId) : undefined;
    const text = call ? writeResult(call, message.text) : message.text;
    if (last?.role === 'user') last.text = paragraphs(last.text, text);
    else plain.push({ role: 'user', text });
  }
  const manual = (conversation.prompts?.prompt ?? prompt)('text-tools.md', { tools: tools.map(describe).join('\n') });
  return { ...conversation, system: paragraphs(system, manual), messages: plain, tools: [] };
}

/** Whatever form a call came in, the model reads it back in the right one. */
export function writeCall({ name, arguments: text }: ToolCall): string {
  const values = jsonOrNothing(text);
  const body = isObject(values)
    ? Object.entries(values)
        .filter(([, value]) => value !== null)
        .map(([key, value]) => `<${key}>${encodeValue(key, textOf(value), textOf(values.old ?? ''))}</${key}>`)
    : [text];
  return [`<tool name="${name}">`, ...body, '</tool>'].join('\n');
}

function writeResult(call: ToolCall, output: string): string {
  const help = isObject(jsonOrNothing(call.arguments)) ? [] : [prompt('text-tools-malformed.md')];
  return [`<result name="${call.name}">`, output, ...help, '</result>'].join('\n');
}

function describe(tool: Tool): string {
  const parameters = parametersOf(tool).map(({ name, isRequired }) => (isRequired ? name : `${name}?`));
  return `- \`${tool.name}(${parameters.join(', ')})\`: ${tool.description}`;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
