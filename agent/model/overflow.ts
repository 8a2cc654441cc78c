/** The statuses with which a server blames the request. */
const REFUSALS = [400, 413, 422];

/** These speak of the server's load, whatever their words. */
const BUSY = [429, 503];

const ABOUT_CONTEXT = /context[_ ](length|window|size)|exceed_context/i;

/** How llama.cpp, OpenAI, vLLM and Anthropic say it. */
const OVERFLOW =
  /exceeds the available context size|exceed_context_size|context_length_exceeded|exceeds the context window|maximum context length is \d|prompt is too long|tokens exceed the configured limit/i;

/** Whether the conversation was too long. That is scored as the model's, so a server's own trouble must not pass. */
export function isContextOverflow(status: number | undefined, words: string): boolean {
  if (status === undefined || BUSY.includes(status)) return false;
  return OVERFLOW.test(words) || (REFUSALS.includes(status) && ABOUT_CONTEXT.test(words));
}
