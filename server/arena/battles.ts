import { createRoute } from '@hono/zod-openapi';
import { drawTranslations } from '../../jobs/arena/translations.js';
import { castVote } from '../../jobs/arena/vote.js';
import { listBattles, readBattle } from '../../store/battles.js';
import { type Api, json, jsonBody, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { ballotSchema, battleQuerySchema, battleSchema, drawSchema, idSchema, listedBattlesSchema } from './schema.js';
import { listedBattles, shownBattle } from './shown.js';

export function addBattleRoutes(api: Api, { store }: Services): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/arena/translations',
      operationId: 'drawTranslations',
      summary: 'Start a battle of two anonymous solved translations of one function',
      ...needs('viewer'),
      request: { body: jsonBody(drawSchema) },
      responses: { 201: json(battleSchema, 'The new battle'), ...refusals(404, 413) },
    }),
    async (context) => {
      const battle = await drawTranslations(store, context.req.valid('json').corpus);
      return context.json(await shownBattle(store, battle), 201);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/arena/battles',
      operationId: 'listBattles',
      summary: 'The battles of one kind, newest first',
      ...needs('viewer'),
      request: { query: battleQuerySchema },
      responses: { 200: json(listedBattlesSchema, 'One page of them'), ...refusals() },
    }),
    async (context) => {
      const { kind, ...page } = context.req.valid('query');
      return context.json(await listedBattles(store, await listBattles(store, kind, page)), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/arena/battles/{id}',
      operationId: 'getBattle',
      summary: 'A battle, which is anonymous until its vote',
      ...needs('viewer'),
      request: { params: idSchema },
      responses: { 200: json(battleSchema, 'The battle'), ...refusals(404) },
    }),
    async (context) => {
      return context.json(await shownBattle(store, await readBattle(store, context.req.valid('param').id)), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/arena/battles/{id}/vote',
      operationId: 'voteOnBattle',
      summary: 'Give a battle its one vote',
      ...needs('viewer'),
      request: { params: idSchema, body: jsonBody(ballotSchema) },
      responses: { 200: json(battleSchema, 'The battle, with who was who'), ...refusals(404, 409, 413) },
    }),
    async (context) => {
      const [{ id }, { vote }] = [context.req.valid('param'), context.req.valid('json')];
      return context.json(await shownBattle(store, await castVote(store, id, vote, context.var.caller.name)), 200);
    },
  );
}
