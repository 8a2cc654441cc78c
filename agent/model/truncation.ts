import type { ToolCall } from '../events.js';
import type { Endpoint } from './endpoint.js';
import { Fault } from './fault.js';
import { isObject, jsonOrNothing } from './json.js';
import type { Conversation } from './model.js';
import type { Completion } from './response.js';

/** Code takes about 3.5 characters a token, and prose 4.5, once runs of white space count as one. */
const CHARACTERS_IN_A_TOKEN = { fewest: 3, most: 5.5 };

/** Ollama cuts a prompt to the size of its context, or to two tokens over half of that. */
const CONTEXT_SIZES = { smallest: 2048, step: 1024, slack: 4 };

/** The fault, if the token count shows that the server cut the prompt short without saying so. */
export function silentTruncation(
  asked: Conversation,
  promptTokens: number,
  { system_fingerprint: fingerprint }: Completion,
  { contextTokens }: Endpoint,
): Fault | undefined {
  const length = charactersIn(asked);
  if (length <= promptTokens * CHARACTERS_IN_A_TOKEN.most) return undefined;
  const { smallest, step, slack } = CONTEXT_SIZES;
  const isAt = (size: number): boolean => Math.abs(promptTokens - size) <= slack;
  const fillsContext = contextTokens !== undefined && isAt(contextTokens);
  // Ollama also drops whole messages, which can leave any count.
  const isOllama = fingerprint === 'fp_ollama';
  if (!isOllama && !fillsContext && !isAt(Math.max(smallest, Math.round(promptTokens / step) * step))) return undefined;

  const words = `it read only ${promptTokens} tokens of a prompt of ${length} characters, and dropped the rest`;
  if (fillsContext || length / CHARACTERS_IN_A_TOKEN.fewest > (contextTokens ?? Infinity)) {
    return new Fault('overflow', words);
  }
  return new Fault('refused', words, {
    advice:
      'Give the server a larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH), and put its size in context_tokens in the models file.',
  });
}

/** Without the model's thinking, which a chat template may drop. */
function charactersIn({ system, messages }: Conversation): number {
  const texts = messages.flatMap((message) =>
    message.role === 'assistant'
      ? [message.text.replace(/^.*<\/think>/s, ''), ...message.calls.map(wellFormedText)]
      : message.text,
  );
  return [system, ...texts].join('').replace(/\s+/g, ' ').length;
}

/** Malformed arguments are not sent, and the escapes of the others take no tokens once a template has undone them. */
function wellFormedText(call: ToolCall): string {
  const value = jsonOrNothing(call.arguments);
  return isObject(value) ? Object.values(value).join(' ') : '';
}
