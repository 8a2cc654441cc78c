import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { functionPairs } from '../../jobs/function-pairs.js';
import { redactorFor } from '../../jobs/redact.js';
import type { AttemptRow } from '../../store/attempts.js';
import { attemptWithId } from '../../store/one-attempt.js';
import { PAGE_LIMITS, readPage } from '../../store/pages.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { readAttempt } from './attempt.js';
import { practiceCounterexamples, verdictCounterexamples } from './counterexamples.js';
import { readCrate, readCrateFile } from './crate.js';
import { curveReader } from './curve.js';
import { readDiff } from './diff.js';
import { EVENT_TYPES, eventPageSchema, shownEvent } from './events.js';
import { readOutline } from './outline.js';
import { readQuestions } from './questions.js';
import * as schemas from './schema.js';

/** Something that can be read of one attempt. */
type Reading<Query extends z.ZodRawShape, Answer extends z.ZodType> = {
  operationId: string;
  summary: string;
  query?: Query;
  answer: Answer;
  read: (attempt: AttemptRow, query: z.infer<z.ZodObject<Query>>) => Promise<z.infer<Answer>>;
};

/** The column is of 32 bits in PostgreSQL. */
const sequence = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 2);
const after = z.coerce
  .number()
  .int()
  .min(-1)
  .max(2 ** 31 - 2)
  .optional()
  .describe('The `next` of the page before');
const at = sequence.optional().describe('The sequence of an event: the crate as it stood then. By default, the latest');
const type = z.enum(EVENT_TYPES);

export function addAttemptRoutes(api: Api, { store }: Services): void {
  const readCurve = curveReader(store);

  add('', {
    operationId: 'getAttempt',
    summary: 'An attempt: how it stands, its settings, and what its latest grade found',
    answer: schemas.attemptSchema,
    read: (attempt) => readAttempt(store, attempt),
  });
  add('/events', {
    operationId: 'listEvents',
    summary: "A page of an attempt's log, of at most 1 MB unless it is one event. A snapshot has its files' hashes",
    query: {
      after,
      before: sequence.optional().describe('Only events with a lower sequence'),
      limit: z.coerce.number().int().min(1).max(PAGE_LIMITS.events).default(100),
      type: z.preprocess((given) => given && [given].flat(), z.array(type).optional()).describe('Only these types'),
    },
    answer: eventPageSchema,
    async read({ id }, { limit, type: types, ...range }) {
      const { events, next } = await readPage(store, id, { ...range, types }, limit);
      const redact = await redactorFor(store, id);
      return { events: events.map((event) => shownEvent(event, redact)), next };
    },
  });
  add('/outline', {
    operationId: 'getOutline',
    summary: 'Where the steps and turns stand in the log',
    answer: schemas.outlineSchema,
    read: (attempt) => readOutline(store, attempt),
  });
  add('/curve', {
    operationId: 'getCurve',
    summary: 'The four fractions against turns, tokens and seconds',
    answer: schemas.curveSchema,
    read: ({ id }) => readCurve(id),
  });
  add('/functions', {
    operationId: 'listFunctions',
    summary: 'Each C function in scope beside its Rust, as the latest grade found them',
    answer: schemas.functionsSchema,
    read: async ({ id }) => ({ functions: await functionPairs(store, id) }),
  });
  add('/crate', {
    operationId: 'getCrate',
    summary: 'The files of a snapshot',
    query: { at },
    answer: schemas.crateSchema,
    read: ({ id }, query) => readCrate(store, id, query.at),
  });
  add('/crate/file', {
    operationId: 'getCrateFile',
    summary: 'The text of one file of a snapshot',
    query: { at, path: z.string().describe('Such as src/lib.rs') },
    answer: schemas.crateFileSchema,
    read: async ({ id }, query) => readCrateFile(store, await readCrate(store, id, query.at), query.path),
  });
  add('/crate/diff', {
    operationId: 'getCrateDiff',
    summary: 'What a snapshot changed in the one before it',
    query: { at },
    answer: schemas.diffSchema,
    read: ({ id }, query) => readDiff(store, id, query.at),
  });
  add('/counterexamples/verdict', {
    operationId: 'listVerdictCounterexamples',
    summary: 'The inputs on which the translation failed its verdict',
    answer: schemas.counterexamplesSchema,
    read: ({ id }) => verdictCounterexamples(store, id),
  });
  add('/counterexamples/practice', {
    operationId: 'listPracticeCounterexamples',
    summary: 'A page of the counterexamples that practice found, oldest first',
    query: { after },
    answer: schemas.counterexamplesSchema,
    read: ({ id }, query) => practiceCounterexamples(store, id, query.after),
  });
  add('/questions', {
    operationId: 'listQuestions',
    summary: 'A page of the questions of output prediction, with their answers and marks',
    query: { after: sequence.optional().describe('The `next` of the page before') },
    answer: schemas.questionsSchema,
    read: ({ id }, query) => readQuestions(store, id, query.after),
  });

  function add<Query extends z.ZodRawShape, Answer extends z.ZodType>(
    path: string,
    { operationId, summary, query, answer, read }: Reading<Query, Answer>,
  ): void {
    const route = createRoute({
      method: 'get',
      path: `/api/attempts/{id}${path}`,
      operationId,
      summary,
      ...needs('viewer'),
      request: {
        params: z.object({ id: z.string().describe('RUN.NUMBER') }),
        query: z.object({ ...query } as z.ZodRawShape),
      },
      responses: { 200: json(answer as z.ZodType<object>, summary), ...refusals(404) },
    });
    api.openapi(route, async (context) => {
      const attempt = await attemptWithId(store, context.req.valid('param').id);
      return context.json(
        (await read(attempt, context.req.valid('query') as z.infer<z.ZodObject<Query>>)) as object,
        200,
      );
    });
  }
}
