import { createRoute } from '@hono/zod-openapi';
import { readContenders } from '../../jobs/arena/contenders.js';
import { contestedCorpora } from '../../jobs/arena/matchups.js';
import { LIMITS } from '../../jobs/arena/questions.js';
import { readStandings } from '../../jobs/arena/ratings.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { addBattleRoutes } from './battles.js';
import { addQuestionRoutes } from './questions.js';
import { arenaSchema, ratingsSchema } from './schema.js';

export function addArenaRoutes(api: Api, services: Services): void {
  const { store, arenaModels = [] } = services;
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/arena',
      operationId: 'getArena',
      summary: 'What battles can be had, and their limits',
      ...needs('viewer'),
      responses: { 200: json(arenaSchema, 'What the arena offers'), ...refusals() },
    }),
    async (context) => {
      const contested = contestedCorpora(await readContenders(store));
      return context.json({ contested, models: arenaModels.length, limits: LIMITS }, 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/arena/ratings',
      operationId: 'getArenaRatings',
      summary: 'Bradley–Terry ratings from the votes',
      ...needs('viewer'),
      responses: { 200: json(ratingsSchema, 'For translations and for questions apart'), ...refusals() },
    }),
    async (context) => {
      const translations = await readStandings(store, 'translations');
      return context.json({ translations, questions: await readStandings(store, 'questions') }, 200);
    },
  );

  addBattleRoutes(api, services);
  addQuestionRoutes(api, services);
}
