import type { Turn } from '../events.js';
import type { Endpoint } from './endpoint.js';
import { keyFor } from './key.js';
import type { Conversation, Model } from './model.js';
import { post } from './post.js';
import { replyIn, withDistinctIds } from './reply.js';
import { complete, replyTokensOf } from './request.js';
import { completionIn } from './response.js';
import { retryPolicy } from './retry.js';
import { readCalls } from './text-tools/read.js';
import { inPlainText } from './text-tools/write.js';
import { silentTruncation } from './truncation.js';
import { spentOn } from './usage.js';

/** A model behind the chat completions API, which is the one that every compatible server has. */
export function chatModel(endpoint: Endpoint): Model {
  const key = keyFor(endpoint);
  const retrying = retryPolicy(endpoint);
  return {
    ask: (conversation) => retrying(conversation, () => askOnce(endpoint, key, conversation)),
    prices: endpoint.prices,
    contextTokens: endpoint.contextTokens,
    replyTokens: replyTokensOf(endpoint),
  };
}

/** One request. It gives a turn, or throws a `Fault`. */
async function askOnce(endpoint: Endpoint, key: string | undefined, conversation: Conversation): Promise<Turn> {
  const hasTextTools = endpoint.tools === 'text';
  const asked = hasTextTools ? inPlainText(conversation) : conversation;
  const sent = { hasKey: key !== undefined, hasTools: asked.tools.length > 0, replyTokens: replyTokensOf(endpoint) };
  const started = performance.now();
  const completion = await complete(endpoint, asked, async (request) =>
    completionIn(await post(endpoint, key, request, conversation.signal), key, sent),
  );
  const seconds = (performance.now() - started) / 1000;

  const said = replyIn(completion);
  const spent = spentOn(completion.usage, !said.text && said.calls.length === 0, endpoint.prices);
  const truncation = spent.tokens && silentTruncation(asked, spent.tokens.input, completion, endpoint);
  if (truncation) throw truncation;

  // A server that has no parser for this model leaves its calls in the text.
  const reply = hasTextTools || said.calls.length === 0 ? readCalls(said, conversation.tools) : said;
  return { ...reply, calls: withDistinctIds(reply.calls, conversation), ...spent, seconds };
}
