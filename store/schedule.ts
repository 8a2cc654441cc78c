import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from 'kysely';
import { groupBy, sum } from '../system/collections.js';
import type { AttemptRow } from './attempts.js';
import type { Policy } from './runs.js';
import { type LoggedState, now, type Postponement, type Store, type Tables } from './schema.js';
import { liveWorkers } from './workers.js';

/** Where every attempt goes once its agent has stopped, so that grading it keeps no endpoint idle. */
export const VERDICTS = 'verdicts';

/** A lane of a run, with how many may work in it at once over all machines. Each machine limits its own verdicts. */
export type Lane = { run: string; name: string; limit: number | null; due: number };

type Where = ExpressionBuilder<Tables, 'attempts'>;
type Condition = ExpressionWrapper<Tables, 'attempts', SqlBool>;

const UNFINISHED: LoggedState[] = ['planned', 'running'];

export function isUnfinished({ state }: Pick<AttemptRow, 'state'>): boolean {
  return UNFINISHED.includes(state);
}

/** The lane in which an attempt is to go on, if it is to. */
export function dueIn(attempt: AttemptRow): string | undefined {
  if (!isUnfinished(attempt) || attempt.postponed !== null) return undefined;
  return attempt.has_stopped ? VERDICTS : attempt.lane;
}

/** Those that have work left or to come, of one run or of all. */
export async function openLanes(store: Store, run: string | null): Promise<Lane[]> {
  const rows = await store
    .selectFrom('attempts')
    .innerJoin('runs', 'runs.id', 'attempts.run')
    .select(({ fn }) => [
      'run',
      'policy',
      'lane',
      'has_stopped',
      fn.min('lane_limit').as('own'),
      fn.countAll().as('count'),
    ])
    .where((where) => isDue(where))
    .$if(run !== null, (query) => query.where('run', '=', run))
    .groupBy(['run', 'policy', 'lane', 'has_stopped'])
    .execute();
  const ofAgents = rows
    .filter(({ has_stopped }) => !has_stopped)
    .map(({ run, lane, own, policy, count }) => {
      return { run, name: lane, limit: own ?? (JSON.parse(policy) as Policy).concurrency, due: Number(count) };
    });
  const ofVerdicts = [...groupBy(rows, ({ run }) => run)].map(([run, ofRun]) => {
    return {
      run,
      name: VERDICTS,
      limit: null,
      due: sum(ofRun.map(({ has_stopped, count }) => has_stopped * Number(count))),
    };
  });
  return [...ofAgents, ...ofVerdicts];
}

/** One waiting attempt for each agent and model in a lane. All that are due will come to that of the verdicts. */
export async function samplesOf(store: Store, { run, name }: Lane): Promise<string[]> {
  const rows = await store
    .selectFrom('attempts')
    .select(({ fn }) => fn.min('id').as('id'))
    .where((where) => isDue(where))
    .where((where) => where.and(name === VERDICTS ? { run } : { run, lane: name, has_stopped: 0 }))
    .groupBy(['agent', 'model'])
    .execute();
  return rows.map(({ id }) => id);
}

export async function chargedTo(store: Store, run: string): Promise<number> {
  const { charged } = await store
    .selectFrom('attempts')
    .select(({ fn }) => fn.sum('charged').as('charged'))
    .where('run', '=', run)
    .executeTakeFirstOrThrow();
  return Number(charged);
}

/** How many attempts of a lane have failed since one was last graded, and how many are under way or to be tried again. */
export async function healthOf(store: Store, run: string, lane: string): Promise<{ failed: number; hopeful: number }> {
  const ofLane = store.selectFrom('attempts').where('run', '=', run).where('lane', '=', lane);
  const counted = async (query: typeof ofLane): Promise<number> =>
    Number((await query.select(({ fn }) => fn.countAll().as('count')).executeTakeFirstOrThrow()).count);

  const { started_at } = await store.selectFrom('runs').selectAll().where('id', '=', run).executeTakeFirstOrThrow();
  const { lastGraded } = await ofLane
    .select(({ fn }) => fn.max('changed_at').as('lastGraded'))
    .where((where) => where.and({ state: 'graded', failures: 0 }))
    .executeTakeFirstOrThrow();
  const since = [started_at ?? '', lastGraded ?? ''].sort().at(-1) ?? '';
  const failed = await counted(ofLane.where('failures', '>', 0).where('changed_at', '>=', since));
  if (failed === 0) return { failed, hopeful: 0 };

  const live = await liveWorkerIds(store);
  const hopeful = await counted(
    ofLane
      .where((where) => isDue(where))
      .where((where) => where.or({ state: 'running', has_begun: 1 }))
      .where((where) => isUnclaimedOr(where, 'in', live)),
  );
  return { failed, hopeful };
}

/** Leaves for `resume` the attempts of a run, or of one lane, that have not begun. */
export async function postponeNew(store: Store, why: Postponement, run: string, lane?: string): Promise<void> {
  const live = await liveWorkerIds(store);
  await store
    .updateTable('attempts')
    .set({ postponed: why, changed_at: now() })
    .where((where) => where.and({ run, lane, state: 'planned', has_begun: 0 }))
    .where((where) => isUnclaimedOr(where, 'not in', live))
    .where('postponed', 'is', null)
    .execute();
}

export async function setPostponed(store: Store, attempt: string, postponed: Postponement | null): Promise<void> {
  await store.updateTable('attempts').set({ postponed, changed_at: now() }).where('id', '=', attempt).execute();
}

/** Never empty, which SQL does not allow of a list. */
async function liveWorkerIds(store: Store): Promise<string[]> {
  return ['', ...(await liveWorkers(store)).map(({ id }) => id)];
}

function isUnclaimedOr(where: Where, holder: 'in' | 'not in', workers: string[]): Condition {
  return where.or([where('worker', 'is', null), where('worker', holder, workers)]);
}

function isDue(where: Where): Condition {
  return where.and([where('state', 'in', UNFINISHED), where('postponed', 'is', null)]);
}
