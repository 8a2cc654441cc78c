import { createRoute } from '@hono/zod-openapi';
import { taskFiles } from '../../agent/workspace.js';
import { describeCorpus, listCorpora } from '../../jobs/corpora/describe.js';
import { requireKnown } from '../../jobs/corpora/known.js';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import { may } from '../access/caller.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { Refusal } from '../refusal.js';
import { corporaQuery, corpusListSchema, corpusPath, corpusSchema, taskSchema } from './schema.js';

const list = createRoute({
  method: 'get',
  path: '/api/corpora',
  operationId: 'listCorpora',
  summary: 'The catalog, and the corpora that were added, run, checked or audited',
  ...needs('submitter'),
  request: { query: corporaQuery },
  responses: { 200: json(corpusListSchema, "The catalog's first, and then the rest by name"), ...refusals() },
});

const one = createRoute({
  method: 'get',
  path: '/api/corpora/{name}',
  operationId: 'getCorpus',
  summary: 'A corpus with its probes, steps, coverage and audit score',
  description: 'It measures nothing: what no check, audit or attempt has stored is null.',
  ...needs('submitter'),
  request: { params: corpusPath },
  responses: { 200: json(corpusSchema, 'Each measurement says which version it is of'), ...refusals(404) },
});

const task = createRoute({
  method: 'get',
  path: '/api/corpora/{name}/files',
  operationId: 'getCorpusFiles',
  summary: 'What is to be translated',
  ...needs('submitter'),
  request: { params: corpusPath },
  responses: { 200: json(taskSchema, 'The C, the probes and the API of te_probe'), ...refusals(404, 409) },
});

export function addCorpusRoutes(api: Api, { store }: Services): void {
  api.openapi(list, async (context) => context.json(await listCorpora(store, context.req.valid('query')), 200));
  api.openapi(one, async (context) => {
    const corpus = await describeCorpus(store, context.req.valid('param').name);
    return context.json(may(context.var.caller, 'viewer') ? corpus : withoutBlindSpots(corpus), 200);
  });
  api.openapi(task, async (context) => {
    const { name, origin, load } = await requireKnown(store, context.req.valid('param').name);
    const corpus = await load();
    if (!corpus) {
      const why =
        origin === 'catalog'
          ? `Its C is not fetched yet. On the server, run: translate-eval corpus fetch ${name}`
          : 'They are stored once a run uses it, or a curator adds it.';
      throw new Refusal(409, `The server lacks the files of ${name}. ${why}`);
    }
    const { hash: version, cflags, instruction = null } = corpus;
    return context.json({ corpus: name, version, cflags, instruction, files: taskFiles(corpus) }, 200);
  });
}

/** Whoever is graded is not told where a wrong translation would go unseen. */
function withoutBlindSpots({ modules, check, ...corpus }: CorpusDetail): CorpusDetail {
  return {
    ...corpus,
    modules: modules && {
      ...modules,
      modules: modules.modules.map((module) => ({
        ...module,
        functions: module.functions.map((each) => ({ ...each, uncheckedLines: [] })),
      })),
    },
    check: check && { ...check, findings: [] },
    survivors: null,
  };
}
