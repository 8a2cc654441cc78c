import { createRoute } from '@hono/zod-openapi';
import { streamSSE } from 'hono/streaming';
import { type Api, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { follow } from './follow.js';
import { changeSchema, scopeSchema } from './schema.js';
import { watchStore } from './watch.js';

const DESCRIPTION = [
  'Server-sent events named `change`, at most about one a second, with a comment between them as a heartbeat.',
  'The first comes at once and is not `complete`, so nothing is lost by connecting again.',
  "To get each of an attempt's events once, name the `attempt`, and at each message read its paged events from your cursor on.",
].join(' ');

export function addLiveRoutes(api: Api, services: Services): void {
  const watch = watchStore(services);
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/stream',
      operationId: 'streamChanges',
      summary: 'Which runs and attempts change, as they do',
      description: DESCRIPTION,
      ...needs('viewer', { showsNoWork: true }),
      request: { query: scopeSchema },
      responses: {
        200: { description: 'The data of each event', content: { 'text/event-stream': { schema: changeSchema } } },
        ...refusals(404),
      },
    }),
    async (context) => {
      const { method, signal } = context.req.raw;
      const sendTo = await follow(context.req.valid('query'), watch, services);
      // Or else nginx would hold the events back.
      context.header('x-accel-buffering', 'no');
      return streamSSE(context, (stream) => {
        // No one will read it, so no one would ever cancel it.
        if (method === 'HEAD' || signal.aborted) stream.abort();
        return sendTo(stream, context.var.isStillAdmitted);
      }) as never;
    },
  );
}
