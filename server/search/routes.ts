import { createRoute } from '@hono/zod-openapi';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { scan } from './scan.js';
import { searchPageSchema, searchQuerySchema } from './schema.js';

export function addSearchRoutes(api: Api, { store }: Services): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/search',
      operationId: 'searchTranscripts',
      summary: 'Where a text stands in the transcripts',
      ...needs('viewer'),
      request: { query: searchQuerySchema },
      responses: { 200: json(searchPageSchema, 'The hits in one stretch of the store'), ...refusals(404) },
    }),
    async (context) => context.json(await scan(store, context.req.valid('query')), 200),
  );
}
