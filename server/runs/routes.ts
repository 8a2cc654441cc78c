import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { gridOf } from '../../store/grid.js';
import { findRun } from '../../store/runs.js';
import { may } from '../access/caller.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { nameSchema } from '../queries.js';
import { readAttemptList, readRun, readRunList } from './read.js';
import {
  attemptListSchema,
  attemptsQuerySchema,
  gridQuerySchema,
  gridSchema,
  runListSchema,
  runSchema,
  runsQuerySchema,
} from './schema.js';

const params = z.object({ run: nameSchema });

export function addRunRoutes(api: Api, { store }: Services): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/runs',
      operationId: 'listRuns',
      summary: 'The runs with their totals, the latest first',
      ...needs('viewer', { showsNoWork: true }),
      request: { query: runsQuerySchema },
      responses: { 200: json(runListSchema, 'A page of runs'), ...refusals() },
    }),
    async (context) => context.json(await readRunList(store, context.req.valid('query')), 200),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/runs/{run}',
      operationId: 'getRun',
      summary: 'How a run stands',
      ...needs('viewer', { showsNoWork: true }),
      request: { params },
      responses: { 200: json(runSchema, 'Its totals and workers'), ...refusals(404) },
    }),
    async (context) => context.json(await readRun(store, context.req.valid('param').run), 200),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/runs/{run}/grid',
      operationId: 'getGrid',
      summary: "A run's attempts by corpus and model",
      ...needs('viewer', { showsNoWork: true }),
      request: { params, query: gridQuerySchema },
      responses: { 200: json(gridSchema, 'A page of corpora'), ...refusals(404) },
    }),
    async (context) => {
      const { run } = context.req.valid('param');
      await findRun(store, run);
      return context.json(gridSchema.parse(await gridOf(store, run, context.req.valid('query'))), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/attempts',
      operationId: 'listAttempts',
      summary: 'The attempts of one run or of all, filtered and sorted',
      ...needs('viewer', { showsNoWork: true }),
      request: { query: attemptsQuerySchema },
      responses: { 200: json(attemptListSchema, 'A page of attempts'), ...refusals(404) },
    }),
    async (context) => {
      const maySeeWork = may(context.var.caller, 'viewer');
      return context.json(await readAttemptList(store, context.req.valid('query'), maySeeWork), 200);
    },
  );
}
