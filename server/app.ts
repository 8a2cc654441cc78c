import { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { z } from 'zod';
import { messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';
import { type Env, identify } from './access/caller.js';
import type { Exposure } from './access/exposure.js';
import { refuseForeignPages } from './access/origin.js';
import { addCallerRoute } from './access/routes.js';
import { signInPage, signInRoutes } from './access/sign-in.js';
import { addArenaRoutes } from './arena/routes.js';
import { addAttemptRoutes } from './attempts/routes.js';
import { addCorpusRoutes } from './corpora/routes.js';
import { addCurationRoutes } from './curation/routes.js';
import { addLiveRoutes } from './live/routes.js';
import { addMetricsRoute } from './metrics/routes.js';
import type { Api } from './operation.js';
import type { Services } from './options.js';
import { addPages } from './pages.js';
import { addRankingRoutes } from './ranking/routes.js';
import { Refusal, refusalFor } from './refusal.js';
import { addRunRoutes } from './runs/routes.js';
import { addSearchRoutes } from './search/routes.js';
import { addSubmissionRoutes } from './submissions/routes.js';

const ROUTES: ((api: Api, services: Services) => void)[] = [
  addCallerRoute,
  addRunRoutes,
  addAttemptRoutes,
  addSearchRoutes,
  addLiveRoutes,
  addRankingRoutes,
  addCorpusRoutes,
  addSubmissionRoutes,
  addCurationRoutes,
  addArenaRoutes,
  addMetricsRoute,
];

/** A page may load and call nothing but this server, so even markup that slipped into one could run no script. */
const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  // Plot writes its styles inline.
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** A request passes these in order. */
export function createApp(services: Services, exposure: Exposure): Api {
  const app = new OpenAPIHono<Env>({
    defaultHook(result) {
      if (!result.success) throw new Refusal(400, z.prettifyError(result.error).replaceAll('✖ ', ''));
    },
  });
  // With the default of no referrer, a browser would also blank the Origin of our own forms.
  const headers = { referrerPolicy: 'same-origin', strictTransportSecurity: false };
  app.use(secureHeaders({ ...headers, contentSecurityPolicy: CONTENT_POLICY }));
  app.use(refuseForeignPages(exposure));
  app.route('/', signInRoutes(services.store));
  app.use(identify(services.store, exposure.needsToken));
  for (const addRoutes of ROUTES) addRoutes(app, services);
  addDocument(app);
  addPages(app);
  app.notFound(({ req }) => {
    throw new Refusal(404, `There is no ${req.method} ${req.path}. /api/openapi.json lists what there is.`);
  });
  app.onError((error, context) => answerTo(error, context, services));
  return app;
}

function addDocument(api: Api): void {
  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  const description = '`x-role` is the least role that may call an operation: submitter, then viewer, then curator.';
  api.doc31('/api/openapi.json', {
    openapi: '3.1.0',
    info: { title: 'translate-eval', version: VERSION, description },
  });
}

function answerTo(error: Error, context: Context<Env>, { onNotice }: Services): Response | Promise<Response> {
  const { req } = context;
  const refusal = refusalFor(error);
  if (!refusal) {
    onNotice(`${req.method} ${req.path} failed: ${process.env.TRANSLATE_EVAL_DEBUG ? error.stack : messageOf(error)}`);
    return context.json({ error: 'The server failed. Its log says why.' }, 500);
  }
  if (refusal.status === 401 && req.header('accept')?.includes('text/html')) {
    const { pathname, search } = new URL(req.url);
    return context.html(signInPage(pathname + search), 401, refusal.headers);
  }
  return context.json({ error: refusal.message }, refusal.status, refusal.headers);
}
