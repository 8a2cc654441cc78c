import { createRoute } from '@hono/zod-openapi';
import { namesOf } from '../../store/search.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { scan } from './scan.js';
import { type Filters, filtersSchema, searchPageSchema, searchQuerySchema } from './schema.js';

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

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/search/filters',
      operationId: 'listSearchFilters',
      summary: 'The runs, models and corpora that a search can be narrowed to',
      ...needs('viewer'),
      responses: { 200: json(filtersSchema, 'Their names'), ...refusals() },
    }),
    async (context) => {
      const of = (column: keyof Filters): Promise<string[]> => namesOf(store, column, 500);
      return context.json({ run: await of('run'), model: await of('model'), corpus: await of('corpus') }, 200);
    },
  );
}
