import { setImmediate as letOthersRun } from 'node:timers/promises';
import { adviceOn } from '../../jobs/advice.js';
import { redactorFor } from '../../jobs/redact.js';
import { type AttemptQuery, pageOfAttempts } from '../../store/attempt-list.js';
import { corporaOf } from '../../store/grid.js';
import { databaseUrl } from '../../store/open.js';
import { overviewOf } from '../../store/overview.js';
import { presentOf } from '../../store/present.js';
import { pageOfRuns } from '../../store/run-list.js';
import { findRun } from '../../store/runs.js';
import type { Store } from '../../store/schema.js';
import { runStatus } from '../../store/status.js';
import { type AttemptList, attemptListSchema, type Run, type RunList, runListSchema, runSchema } from './schema.js';

const WITHHELD = "While an agent's command runs on this machine, the reason needs a viewer's token.";

// Each answer is parsed by its schema, which drops all that the document does not promise.

export async function readRunList(store: Store, page: { offset: number; limit: number }): Promise<RunList> {
  const [present, listed] = [await presentOf(store), await pageOfRuns(store, page)];
  const runs = [];
  for (const times of listed.runs) {
    runs.push({ ...times, ...(await overviewOf(store, times.run, present)) });
    await letOthersRun();
  }
  return runListSchema.parse({ total: listed.total, runs });
}

export async function readRun(store: Store, run: string): Promise<Run> {
  await findRun(store, run);
  // The advice looks at an attempt only for MCP, whose run has but one.
  const status = await runStatus(store, run, { most: 1 });
  const corpora = (await corporaOf(store, run)).map(({ corpus }) => corpus);
  return runSchema.parse({ ...status, corpora, advice: adviceOn(status, databaseUrl() !== undefined) });
}

export async function readAttemptList(store: Store, query: AttemptQuery, maySeeWork: boolean): Promise<AttemptList> {
  if (query.run !== undefined) await findRun(store, query.run);
  const { total, attempts } = await pageOfAttempts(store, query);
  const withSteps = attempts.map(async ({ steps, plannedSteps, error, activity, ...attempt }) => {
    const last = steps.at(-1);
    const redacted = async (message: string): Promise<string> => (await redactorFor(store, attempt.id))(message);
    return {
      ...attempt,
      step: last ? { number: steps.length, of: plannedSteps, title: last.title } : null,
      // An error may quote a command's output or the compiler. An activity quotes an endpoint, in brackets.
      error: error && (maySeeWork ? await redacted(error) : WITHHELD),
      activity: activity && (maySeeWork ? await redacted(activity) : activity.replace(/ \(.*/s, '')),
    };
  });
  return attemptListSchema.parse({ total, attempts: await Promise.all(withSteps) });
}
