import { createRoute } from '@hono/zod-openapi';
import pLimit from 'p-limit';
import { z } from 'zod';
import { inChild } from '../../jobs/background/in-child.js';
import { requireServed } from '../../jobs/curation/served.js';
import { type Curated, findCurated } from '../../store/corpora.js';
import { sizeText } from '../../system/cache-limit.js';
import { nameOf } from '../access/caller.js';
import { type Api, json, jsonBody, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { requirePlainPaths } from '../paths.js';
import { nameSchema } from '../queries.js';
import { Refusal } from '../refusal.js';
import { bytesOf, LIMITS, newCorpusSchema, newSeedsSchema, seededSchema, type Upload, uploadSchema } from './schema.js';

const { bodyBytes } = LIMITS;
const params = z.object({ name: nameSchema });

const AT_ONCE = 2;
const MOST_WAITING = 16;

const add = createRoute({
  method: 'post',
  path: '/api/corpora',
  operationId: 'addCorpus',
  summary: 'Add a corpus',
  description: `It holds all its own C, in at most ${sizeText(bodyBytes)} and ${LIMITS.files} files. Submissions to it wait for its check.`,
  ...needs('curator', { bodyBytes }),
  request: { body: jsonBody(newCorpusSchema) },
  responses: { 202: json(uploadSchema, 'It is stored. Poll `Location` for its check'), ...refusals(409, 413, 503) },
});

const getUpload = createRoute({
  method: 'get',
  path: '/api/corpora/{name}/upload',
  operationId: 'getCorpusUpload',
  summary: "How the check of a curator's corpus stands",
  ...needs('curator'),
  request: { params },
  responses: { 200: json(uploadSchema, 'Its state and findings'), ...refusals(404) },
});

const seed = createRoute({
  method: 'post',
  path: '/api/corpora/{name}/seeds',
  operationId: 'addSeeds',
  summary: 'Add seed inputs, which makes a new version of the corpus',
  description: 'It answers once the C is built and each seed is found to fit a draw. If one does not, none is added.',
  ...needs('curator', { bodyBytes }),
  request: { params, body: jsonBody(newSeedsSchema) },
  responses: { 200: json(seededSchema, 'The corpus as it is now'), ...refusals(404, 413, 503) },
});

export function addCurationRoutes(api: Api, { store, closing }: Services): void {
  const limit = pLimit(AT_ONCE);
  const inTurn = <T>(work: () => Promise<T>): Promise<T> => {
    if (limit.pendingCount < MOST_WAITING) return limit(work);
    throw new Refusal(503, 'Too many changes to corpora are under way. Try again soon.', { 'retry-after': '30' });
  };

  api.openapi(add, async (context) => {
    const sent = context.req.valid('json').files;
    requirePlainPaths(Object.keys(sent), LIMITS.files);
    const files = Object.fromEntries(Object.entries(sent).map(([path, content]) => [path, bytesOf(content)]));
    const added = await inTurn(() => inChild('addUpload', { files, curator: nameOf(context) }, closing));
    if ('taken' in added) {
      throw new Refusal(409, `There is a corpus ${added.taken} already. Give this one another name in corpus.yaml.`);
    }
    return context.json(shown(added), 202, { location: `/api/corpora/${encodeURIComponent(added.name)}/upload` });
  });
  api.openapi(getUpload, async (context) => {
    const { name } = context.req.valid('param');
    const curated = await findCurated(store, name);
    if (!curated) throw new Refusal(404, `No curator has added a corpus ${JSON.stringify(name)}.`);
    return context.json(shown(curated), 200);
  });
  api.openapi(seed, async (context) => {
    const { name } = await requireServed(store, context.req.valid('param').name);
    const seeds = context.req
      .valid('json')
      .seeds.map(({ probe, draw, content }) => ({ probe, draw, content: bytesOf(content) }));
    return context.json(
      await inTurn(() => inChild('addSeeds', { name, curator: nameOf(context), seeds }, closing)),
      200,
    );
  });
}

function shown({ name, reference, curator, added_at, state, findings }: Curated): Upload {
  return { name, version: reference.hash, curator, addedAt: added_at, state, findings };
}
