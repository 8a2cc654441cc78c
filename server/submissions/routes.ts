import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { accept } from '../../jobs/submissions/accept.js';
import { listSubmissions } from '../../store/submissions.js';
import { sizeText } from '../../system/cache-limit.js';
import { nameOf } from '../access/caller.js';
import { type Api, json, jsonBody, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { requirePlainPaths } from '../paths.js';
import { nameSchema } from '../queries.js';
import { LIMITS, requireRoom } from './limits.js';
import { offerSchema, submissionListSchema, submissionSchema, submissionsQuerySchema } from './schema.js';
import { listed, showSubmission } from './view.js';

const { bodyBytes, files: mostFiles, waiting } = LIMITS;

const submit = createRoute({
  method: 'post',
  path: '/api/submissions',
  operationId: 'submit',
  summary: 'Submit a translation to be graded',
  description: `It needs a token, on loopback too. The limits are ${sizeText(bodyBytes)} and ${mostFiles} files, the server's count for an hour (60 unless set), and ${waiting.own} of yours or ${waiting.all} in all that wait for a grade.`,
  ...needs('submitter', { bodyBytes }),
  request: { body: jsonBody(offerSchema) },
  responses: { 202: json(submissionSchema, 'It is stored. Poll `Location`'), ...refusals(404, 413, 429, 503) },
});

const list = createRoute({
  method: 'get',
  path: '/api/submissions',
  operationId: 'listSubmissions',
  summary: 'Your own submissions, the latest first',
  ...needs('submitter'),
  request: { query: submissionsQuerySchema },
  responses: { 200: json(submissionListSchema, 'A page of submissions'), ...refusals() },
});

const get = createRoute({
  method: 'get',
  path: '/api/submissions/{id}',
  operationId: 'getSubmission',
  summary: 'How one of your submissions stands, and its grade once it has one',
  ...needs('submitter'),
  request: { params: z.object({ id: nameSchema }) },
  responses: { 200: json(submissionSchema, 'The submission'), ...refusals(404) },
});

export function addSubmissionRoutes(api: Api, { store, submissionsPerHour }: Services): void {
  // Before the body is read. It is asked again as the submission is stored, where no other can come between.
  api.post(submit.path, async (context, next) => {
    await requireRoom(store, nameOf(context), submissionsPerHour);
    await next();
  });
  api.openapi(submit, async (context) => {
    const [submitter, offer] = [nameOf(context), context.req.valid('json')];
    requirePlainPaths(Object.keys(offer.files), mostFiles);
    const id = await accept(store, { submitter, ...offer }, (transaction) =>
      requireRoom(transaction, submitter, submissionsPerHour),
    );
    return context.json(await showSubmission(store, submitter, id), 202, { location: `${submit.path}/${id}` });
  });
  api.openapi(list, async (context) => {
    const { total, submissions } = await listSubmissions(store, nameOf(context), context.req.valid('query'));
    return context.json({ total, submissions: submissions.map(listed) }, 200);
  });
  api.openapi(get, async (context) =>
    context.json(await showSubmission(store, nameOf(context), context.req.valid('param').id), 200),
  );
}
