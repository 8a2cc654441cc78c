import { createRoute } from '@hono/zod-openapi';
import { chooseRuns } from '../../jobs/report/report.js';
import { type Reporter, ReporterBusy, startReporter } from '../../jobs/report/reporter.js';
import type { Report } from '../../jobs/report/schema.js';
import { MOST_INSTANTS } from '../../jobs/report/timeline.js';
import { may } from '../access/caller.js';
import { type Api, json, needs, refusals } from '../operation.js';
import type { Services } from '../options.js';
import { Refusal } from '../refusal.js';
import { choicesSchema, optionsOf, pointsSchema, rankingQuery, rankingSchema, scopeQuery } from './schema.js';

/** The other settings are free text, such as a command line, and may hold a path or a URL. */
const OPEN_SETTING =
  /^(agent|limits\..*|optimise|questions|temperature|topP|reasoningEffort|replyTokens|contextTokens|tools)$/;

const ranking = createRoute({
  method: 'get',
  path: '/api/ranking',
  operationId: 'getRanking',
  summary: 'The leaderboard, as `report --json` gives it',
  description: "A submitter is not told an entrant's command, recording, request body or name at its endpoint.",
  ...needs('submitter'),
  request: { query: rankingQuery },
  responses: { 200: json(rankingSchema, 'Every figure, with its interval and its n'), ...refusals(404, 503) },
});

const points = createRoute({
  method: 'get',
  path: '/api/ranking/points',
  operationId: 'getPointsOverTime',
  summary: 'Dynamic Points over time',
  description: `At up to ${MOST_INSTANTS} times, each with the \`points\` that the ranking has as of that time.`,
  ...needs('submitter'),
  request: { query: scopeQuery },
  responses: { 200: json(pointsSchema, 'The points, oldest first'), ...refusals(404, 503) },
});

const choices = createRoute({
  method: 'get',
  path: '/api/ranking/choices',
  operationId: 'getRankingChoices',
  summary: 'The runs and entrants that a ranking can be asked about',
  ...needs('submitter'),
  responses: { 200: json(choicesSchema, 'Their names'), ...refusals(503) },
});

export function addRankingRoutes(api: Api, { store, closing }: Services): void {
  const reporter = startReporter(store, closing);
  const make: Reporter = (...task) =>
    reporter(...task).catch((error: unknown) => {
      throw error instanceof ReporterBusy ? new Refusal(503, error.message, { 'retry-after': '5' }) : error;
    });

  api.openapi(ranking, async (context) => {
    const query = context.req.valid('query');
    const chosen = await chooseRuns(store, query.run ?? 'all');
    const report = { ...chosen, ...(await make('report', chosen.runs, optionsOf(query))) };
    return context.json(may(context.var.caller, 'viewer') ? report : withOpenSettings(report), 200);
  });
  api.openapi(points, async (context) => {
    const query = context.req.valid('query');
    const { runs } = await chooseRuns(store, query.run ?? 'all');
    return context.json(await make('timeline', runs, optionsOf(query)), 200);
  });
  api.openapi(choices, async (context) => {
    const { runs } = await chooseRuns(store, 'all');
    return context.json({ runs, entrants: await make('entrants', runs) }, 200);
  });
}

function withOpenSettings(report: Report): Report {
  const entrants = report.entrants.map((entrant) => ({
    ...entrant,
    settings: Object.fromEntries(Object.entries(entrant.settings).filter(([name]) => OPEN_SETTING.test(name))),
  }));
  return { ...report, entrants };
}
