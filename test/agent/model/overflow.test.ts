import { expect, test } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { modelServer } from '../../support/model-server.js';

const LOOSE = 'failed to allocate KV cache for context size 32768';
const LLAMA = 'the request exceeds the available context size, try increasing it';
// LangChain knows this one, and wraps it in an error without a status.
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
  [403, 'your plan lacks this context size', 'EvaluatorError'],
])('a %i that says "%s" ends as %s', async (status, message, expected) => {
  const { url } = await modelServer((_, index) => (index === 0 ? { status, body: { error: { message } } } : 'retried'));
  const outcome = await chatModel({ model: 'scripted', baseUrl: url })
    .ask({
      system: 'system',
      messages: [],
      tools: [],
      onActivity() {},
    })
    .catch((error) => error.name);
  expect(outcome.text ?? outcome).toBe(expected);
});
