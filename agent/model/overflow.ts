/** The statuses with which a server blames the request. */
const REFUSALS = [400, 413, 422];

/** These speak of the server's load, whatever their words. */
const BUSY = [429, 503];

const ABOUT_CONTEXT = /context[_ ](length|window|size|limit)|exceed_context/i;
const ABOUT_REPLY = /max_(completion_|new_|output_)?tokens/i;
const UNKNOWN_FIELD = /unrecognized|unknown|unsupported|not permitted/i;
const SERVER_TROUBLE = /allocat|out of memory|kv cache|failed to load/i;

/** How llama.cpp, OpenAI, vLLM, Anthropic, Gemini, xAI, Bedrock, Groq and Moonshot say it. */
const OVERFLOW =
  /exceeds the available context size|exceed_context_size|context_length_exceeded|exceeds the context window|maximum context length is \d|longer than the maximum model length|max_tokens must be at least 1, got -|prompt is too long|exceed context limit|tokens exceed the configured limit|input token count.{0,20} exceeds the maximum|maximum prompt length is \d|input is too long|reduce the length of the messages|exceeded model token limit/i;

const WINDOW = /(?:maximum context length is|context limit: \d+ \+ \d+ >) (\d+)/i;
const RESERVED =
  /(\d+) (?:in the (?:completion|output)|output tokens)|tokens\W* is too large: (\d+)|context limit: \d+ \+ (\d+)/i;

/**
 * What did not fit the context, if that is what a refusal says. A long conversation is scored as the model's, so
 * neither a server's own trouble, nor a field that it does not know, nor the room that we asked for the reply may
 * pass for one.
 */
export function overflowCause(
  status: number,
  words: string,
  replyTokens?: number,
): 'conversation' | 'reply' | undefined {
  if (BUSY.includes(status)) return undefined;
  const window = Number(WINDOW.exec(words)?.[1] ?? Infinity);
  const reserved = Number(RESERVED.exec(words)?.slice(1).find(Boolean) ?? replyTokens ?? 0);
  if (OVERFLOW.test(words)) return reserved > window / 2 ? 'reply' : 'conversation';
  if (!REFUSALS.includes(status) || !ABOUT_CONTEXT.test(words)) return undefined;
  if (SERVER_TROUBLE.test(words) || UNKNOWN_FIELD.test(words)) return undefined;
  return ABOUT_REPLY.test(words) ? 'reply' : 'conversation';
}
