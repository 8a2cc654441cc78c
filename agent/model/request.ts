import { ChatOpenAICompletions } from '@langchain/openai';
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from 'langchain';
import type { ToolCall } from '../events.js';
import { isAzure, isOpenAi } from './base-url.js';
import type { Endpoint } from './endpoint.js';
import { isObject, type JsonObject, jsonOrNothing } from './json.js';
import type { Conversation, Message } from './model.js';
import type { Completion } from './response.js';

type Request = JsonObject & { messages: JsonObject[] };

/** Some servers refuse a message with nothing in it, and so every request after one. */
const NOTHING = '(nothing)';

/** Puts a conversation to LangChain's chat model. Its request goes to `send`, with what LangChain leaves out. */
export async function complete(
  endpoint: Endpoint,
  { system, messages, tools }: Conversation,
  send: (request: Request) => Promise<Completion>,
): Promise<Completion> {
  const { model, temperature, topP, replyTokens: maxTokens } = endpoint;
  const chat = new ChatOpenAICompletions({ model, temperature, topP, maxTokens, __includeRawResponse: true });
  // In place of OpenAI's client, which loses the words of most other servers' errors.
  const completionWithRetry = async ({ messages: [first = {}, ...rest], ...request }: Request): Promise<object> => {
    const whole = [first, ...messages.map((message, index) => ({ ...rest[index], ...droppedFrom(message) }))];
    const completion = await send({ ...request, ...settingsOf(endpoint), messages: whole });
    // LangChain is not shown the reply: it would drop a malformed call, and print advice to upgrade.
    return { choices: [{}], completion };
  };
  const history = [new SystemMessage(system), ...messages.map(toLangChain)];
  const reply = await Object.assign(chat, { completionWithRetry }).invoke(history, { tools });
  return (reply.additional_kwargs.__raw_response as { completion: Completion }).completion;
}

/** The most tokens that a request allows its reply. */
export function replyTokensOf({ replyTokens, body = {} }: Endpoint): number | undefined {
  const limit = body.max_completion_tokens ?? body.max_tokens ?? replyTokens;
  return typeof limit === 'number' && limit > 0 ? limit : undefined;
}

/** LangChain goes by a model's name to tell whether it reasons, and a router or a deployment may call it anything. */
function settingsOf({ baseUrl, reasoningEffort, replyTokens, body }: Endpoint): JsonObject {
  const hasNewName = isOpenAi(baseUrl) || isAzure(baseUrl);
  return {
    reasoning_effort: reasoningEffort,
    ...(hasNewName && { max_tokens: undefined, max_completion_tokens: replyTokens }),
    ...body,
  };
}

function toLangChain(message: Message): BaseMessage {
  const content = message.text.trim() ? message.text : NOTHING;
  switch (message.role) {
    case 'user':
      return new HumanMessage(content);
    case 'tool':
      return new ToolMessage({ content, tool_call_id: message.callId });
    case 'assistant':
      return new AIMessage(content);
  }
}

/** LangChain sends back neither reasoning nor what is attached to a call, and some providers insist on both. */
function droppedFrom(message: Message): JsonObject | undefined {
  if (message.role !== 'assistant') return undefined;
  const { text, calls, reasoning } = message;
  if (calls.length === 0) return reasoning;
  return { ...reasoning, content: text.trim() ? text : null, tool_calls: calls.map(wellFormed) };
}

/** Some servers refuse every later request once the history holds a malformed call. */
function wellFormed({ id, name, arguments: text, attached }: ToolCall): JsonObject {
  return {
    ...attached,
    id,
    type: 'function',
    function: {
      name: name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
      arguments: isObject(jsonOrNothing(text)) ? text : '{}',
    },
  };
}
