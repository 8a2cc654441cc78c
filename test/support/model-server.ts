import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

let calls = 0;

export const call = (name, args = {}) => ({
  id: `call_${calls++}`,
  type: 'function',
  function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
});

export const writeAll = (files) =>
  Object.entries(files).map(([path, content]) => call('write_file', { path, content }));

/**
 * A scripted model on loopback. `script(request, index)` gives tool calls, or text, or `{ status, body }` to send as
 * it is, or a function that takes over the response.
 */
export async function modelServer(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = { ...(await json(request)), headers: request.headers, url: request.url };
    const reply = await script(body, requests.push(body) - 1);
    if (typeof reply === 'function') return reply(response);
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.body ?? completion(reply)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

export function completion(reply) {
  const message = typeof reply === 'string' ? { content: reply } : { content: null, tool_calls: reply };
  return {
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...message } }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
}
