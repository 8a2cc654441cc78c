import { expect, test } from 'vitest';
import { answer, ask, failure, refusal } from './asking.js';

const LOOSE = 'failed to allocate KV cache for context size 32768';
const LLAMA = 'the request exceeds the available context size, try increasing it';
const OPENAI = "This model's maximum context length is 8192 tokens";

test.each([
  [400, 'the context window is full', 'overflow'],
  [413, 'over the context length', 'overflow'],
  [422, 'over the context length', 'overflow'],
  [400, OPENAI, 'overflow'],
  [500, LLAMA, 'overflow'],
  [200, LLAMA, 'overflow'],
  [500, LOOSE, 'retried'],
  [200, LOOSE, 'retried'],
  [503, LOOSE, 'retried'],
  [503, LLAMA, 'retried'],
  [429, OPENAI, 'retried'],
  [400, LOOSE, 'EvaluatorError'],
  [400, 'max_tokens is larger than the context window', 'EvaluatorError'],
  [400, 'max_tokens is too large: 99999. This model supports at most 16384', 'EvaluatorError'],
  [400, 'max_tokens must be at least 1, got -53', 'overflow'],
  [400, 'The input token count (9000) exceeds the maximum number of tokens allowed', 'overflow'],
  [400, "This model's maximum prompt length is 131072 but the request contains 140000 tokens", 'overflow'],
  [400, 'Input is too long for requested model.', 'overflow'],
  [400, 'Please reduce the length of the messages or completion.', 'overflow'],
  [400, 'Your request exceeded model token limit: 131072', 'overflow'],
  [400, 'Unrecognized request argument supplied: context_length', 'EvaluatorError'],
  [422, 'context_size: Extra inputs are not permitted', 'EvaluatorError'],
  [403, 'your plan lacks this context size', 'EvaluatorError'],
])('a %i that says "%s" ends as %s', async (status, message, expected) => {
  const { turn } = await ask([refusal(status, message), 'retried'], { timeouts: { outage: 0.01, rateLimit: 0.01 } });
  expect(turn.text ?? turn.name ?? turn).toBe(expected);
});

test.each([
  (reply) => `${OPENAI}. However, you requested more (7000 in the messages, ${reply} in the completion)`,
  (reply) => `'max_tokens' or 'max_completion_tokens' is too large: ${reply}. ${OPENAI} and your request has 7000`,
  (reply) => `${OPENAI}. However, you requested ${reply} output tokens and your prompt contains 7000`,
  (reply) => `input length and \`max_tokens\` exceed context limit: 7000 + ${reply} > 8192`,
])('a reply that is allowed over half of the context is our fault, and no overflow (%#)', async (words) => {
  expect((await ask([refusal(400, words(2000))], { replyTokens: 2000 })).turn).toBe('overflow');
  expect((await ask([refusal(400, words(8000))], { replyTokens: 8000 })).turn).toMatchObject(
    failure(/Lower reply_tokens/),
  );
  expect((await ask([refusal(400, words(8000))])).turn).toMatchObject(failure(/Lower reply_tokens/));
});

const OLLAMA = { system_fingerprint: 'fp_ollama' };
const code = (characters) => 'x = y + 1;'.repeat(characters / 10);

test.each([
  ['a full default context', 4096, code(60_000), {}, undefined, 'error'],
  ['half of one', 2050, code(20_000), {}, undefined, 'error'],
  ['a context smaller than was said', 4096, code(60_000), {}, 32_768, 'error'],
  ['whole messages dropped', 1500, code(20_000), OLLAMA, undefined, 'error'],
  ['the context that was said', 5000, code(60_000), {}, 5000, 'overflow'],
  ['half of the context that was said', 4098, code(30_000), {}, 8192, 'overflow'],
  ['a constant', 100, code(60_000), {}, 8192, 'read'],
  ['a true count that is round by chance', 4096, code(15_000), OLLAMA, undefined, 'read'],
  ['a true count of deep indentation', 2048, `${' '.repeat(60)}x;\n`.repeat(700), OLLAMA, undefined, 'read'],
])('silent truncation: %s', async (_, count, text, whole, contextTokens, expected) => {
  const usage = { prompt_tokens: count, completion_tokens: 1 };
  const { turn } = await ask([answer({ content: 'read' }, {}, { usage, ...whole })], { contextTokens }, [
    { role: 'user', text },
  ]);
  if (expected === 'error') expect(turn).toMatchObject(failure(/read only \d+ tokens.*\n.*OLLAMA_CONTEXT_LENGTH/));
  else expect(turn.text ?? turn).toBe(expected);
});
