import { sha256 } from '../../system/hash.js';
import type { ToolCall, Turn } from '../events.js';
import type { JsonObject } from './json.js';
import type { Conversation } from './model.js';
import type { Completion } from './response.js';

/** What the model said. */
export type Reply = Pick<Turn, 'text' | 'calls' | 'reasoning' | 'isCutOff'>;

const REASONING_FIELDS = ['reasoning', 'reasoning_content', 'reasoning_details', 'thinking_blocks', 'extra_content'];
const CALL_FIELDS = ['id', 'type', 'index', 'function'];
const CUT_OFF = ['length', 'max_tokens', 'model_length'];

export function replyIn({ choices: [{ message, finish_reason: reason }] }: Completion): Reply {
  const calls = (message.tool_calls ?? []).map((call) => {
    const attached = fieldsOf(call, (name) => !CALL_FIELDS.includes(name));
    return { id: call.id, ...call.function, ...(attached && { attached }) };
  });
  const reasoning = fieldsOf(message, (name) => REASONING_FIELDS.includes(name));
  return {
    text: message.content || message.refusal,
    calls,
    ...(reasoning && { reasoning }),
    ...(CUT_OFF.includes(reason) && { isCutOff: true }),
  };
}

/** Gives each call an id that no other in the conversation has. Those that we make depend only on their place. */
export function withDistinctIds(calls: ToolCall[], { messages, turnsTaken }: Conversation): ToolCall[] {
  const earlier = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  const taken = new Set(['', ...earlier.map(({ id }) => id)]);
  return calls.map((call, index) => {
    // Mistral takes only ids of nine letters and digits.
    const ours = sha256(`${turnsTaken} ${earlier.length + index}`).slice(0, 9);
    const id = taken.has(call.id) ? ours : call.id;
    taken.add(id);
    return { ...call, id };
  });
}

function fieldsOf(object: JsonObject, isWanted: (name: string) => boolean): JsonObject | undefined {
  const fields = Object.entries(object).filter(([name, value]) => isWanted(name) && value !== null);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
