import { ChatOpenAICompletions } from '@langchain/openai';
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from 'langchain';
import type { ToolCall, Turn } from '../events.js';
import { apiKey, type Endpoint } from './endpoint.js';
import type { Message, Model } from './model.js';
import { LONGEST_CALL_MS } from './patient-fetch.js';
import { costOf } from './prices.js';
import { fetchCompletion } from './response.js';
import { withRetries } from './retry.js';

/** A model behind the chat completions API, which is the one that every compatible server has. */
export function chatModel(endpoint: Endpoint): Model {
  const key = apiKey();
  const chat = new ChatOpenAICompletions({
    model: endpoint.model,
    apiKey: key ?? 'unused',
    maxRetries: 0,
    timeout: LONGEST_CALL_MS,
    configuration: { baseURL: endpoint.baseUrl, fetch: key ? fetchCompletion : fetchWithoutKey },
  });
  const ask: Model['ask'] = ({ system, messages, tools, onActivity }) =>
    withRetries(endpoint, onActivity, async () => {
      const history = [new SystemMessage(system), ...messages.map(toLangChain)];
      const started = performance.now();
      const turn = toTurn(await chat.bindTools(tools).invoke(history));
      return { ...turn, cost: costOf(turn.tokens, endpoint.prices), seconds: (performance.now() - started) / 1000 };
    });
  return { ask, prices: endpoint.prices, contextTokens: endpoint.contextTokens };
}

/** The client insists on a key, and a server that wants none may refuse a made-up one. */
const fetchWithoutKey: typeof fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.delete('authorization');
  return fetchCompletion(url, { ...init, headers });
};

function toLangChain(message: Message): BaseMessage {
  switch (message.role) {
    case 'user':
      return new HumanMessage(message.text);
    case 'tool':
      return new ToolMessage({ content: message.text, tool_call_id: message.callId });
    case 'assistant':
      return new AIMessage({
        content: message.text,
        tool_calls: message.calls.map((call) => ({ id: call.id, name: call.name, args: wellFormedArguments(call) })),
      });
  }
}

/** Some servers refuse every later request once the history holds malformed arguments. */
function wellFormedArguments(call: ToolCall): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(call.arguments);
    return value instanceof Object && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
  } catch {
    return {};
  }
}

/** From the raw calls, since LangChain's own list leaves out those with malformed arguments. */
function toTurn({ text, additional_kwargs: raw, usage_metadata: usage }: AIMessage): Omit<Turn, 'cost' | 'seconds'> {
  const calls = (raw.tool_calls ?? []).map(({ id, function: call }) => ({
    id,
    name: call.name,
    arguments: call.arguments,
  }));
  const tokens = usage?.input_tokens ? { input: usage.input_tokens, output: usage.output_tokens ?? 0 } : null;
  return { text, calls, tokens };
}
