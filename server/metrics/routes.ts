import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { type Api, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { readMetrics } from './read.js';
import { registryOf } from './registry.js';

export function addMetricsRoute(api: Api, { store }: Services): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/metrics',
      operationId: 'getMetrics',
      summary: 'The state of the runs, for Prometheus',
      ...needs('viewer', { showsNoWork: true }),
      responses: {
        200: { description: "Prometheus's text format", content: { 'text/plain': { schema: z.string() } } },
        ...refusals(),
      },
    }),
    async (context) => {
      const registry = registryOf(await readMetrics(store));
      return context.text(await registry.metrics(), 200, { 'content-type': registry.contentType });
    },
  );
}
