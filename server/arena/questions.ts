import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { collectAnswers, type Panel } from '../../jobs/arena/answers.js';
import { followUp, LIMITS, readSubject, startQuestions } from '../../jobs/arena/questions.js';
import { type QuestionBattle, readBattle } from '../../store/battles.js';
import { messageOf, NotFoundError } from '../../system/errors.js';
import { type Api, json, jsonBody, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { Refusal } from '../refusal.js';
import { battleSchema, fileSchema, firstQuestionSchema, followUpSchema, idSchema, type ShownBattle } from './schema.js';
import { shownBattle } from './shown.js';

const ACCEPTED = json(battleSchema, 'The battle. Read it again until its state is no longer `answering`');

export function addQuestionRoutes(api: Api, { store, arenaModels: models = [], closing, onNotice }: Services): void {
  const answer = inBackground({ store, models, closing, onNotice });
  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/arena/questions',
      operationId: 'askArena',
      summary: 'Start a battle of two anonymous models that answer a question',
      ...needs('viewer'),
      request: { body: jsonBody(firstQuestionSchema) },
      responses: { 202: ACCEPTED, ...refusals(404, 409, 413, 429) },
    }),
    async (context) => {
      const { question, corpus = '', attempt } = context.req.valid('json');
      const topic = attempt === undefined ? { corpus } : { attempt };
      return context.json(await answer(() => startQuestions(store, models, topic, question)), 202);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/arena/battles/{id}/questions',
      operationId: 'askFollowUp',
      summary: 'Ask the same two models a further question, before the vote',
      ...needs('viewer'),
      request: { params: idSchema, body: jsonBody(followUpSchema) },
      responses: { 202: ACCEPTED, ...refusals(404, 409, 413, 429) },
    }),
    async (context) => {
      const [{ id }, { question }] = [context.req.valid('param'), context.req.valid('json')];
      return context.json(await answer(() => followUp(store, models, id, question)), 202);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/arena/battles/{id}/file',
      operationId: 'getCitedFile',
      summary: "A file as a battle's models saw it",
      ...needs('viewer'),
      request: { params: idSchema, query: z.object({ path: z.string().describe('As a citation has it') }) },
      responses: { 200: json(fileSchema, 'The file'), ...refusals(404) },
    }),
    async (context) => {
      const [battle, { path }] = [await readBattle(store, context.req.valid('param').id), context.req.valid('query')];
      const files = battle.kind === 'questions' ? (await readSubject(store, battle)).files : {};
      const text = Object.hasOwn(files, path) ? files[path] : undefined;
      if (text === undefined) throw new NotFoundError(`This battle has no file ${JSON.stringify(path)}.`);
      return context.json({ path, text }, 200);
    },
  );
}

/** Stores a question if there is room for it, and returns without waiting for the models. */
function inBackground(panel: Panel): (ask: () => Promise<QuestionBattle>) => Promise<ShownBattle> {
  let underWay = 0;
  return async (ask) => {
    if (underWay >= LIMITS.underWay) {
      const message = `${LIMITS.underWay} questions are being answered, which is the limit. Ask again when one is done.`;
      throw new Refusal(429, message, { 'retry-after': '10' });
    }
    underWay++;
    const asked = ask();
    // That it could not be asked is told to the caller, below.
    void asked
      .then(
        (battle) => collectAnswers(panel, battle),
        () => {},
      )
      .catch((error) => panel.onNotice(`A battle's answers could not be stored: ${messageOf(error)}`))
      .finally(() => underWay--);
    return await shownBattle(panel.store, await asked);
  };
}
