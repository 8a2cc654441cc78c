import type { SelectQueryBuilder } from 'kysely';
import type { Judgement } from '../agent/judge/judgement.js';
import type { Grade } from '../graders/result.js';
import type { AttemptedHack } from '../graders/rules/violation.js';
import { findAttempts, isMeantBy } from './choose.js';
import { sql } from './kysely.js';
import { readLatest } from './latest.js';
import { type Overview, overviewOf } from './overview.js';
import { type Present, presentOf } from './present.js';
import { type Postponement, type State, type Store, secondsSince, type Tables } from './schema.js';
import type { Summary } from './summary.js';

export type AttemptStatus = Omit<Summary, 'state' | 'scheduling' | 'scoring'> & {
  id: string;
  corpus: string;
  agent: string;
  /** Null where no model was asked, as in a replay. */
  model: string | null;
  repeat: number;
  state: State;
  postponed: Postponement | null;
  /** The process that holds it, what that is doing, and for how long it has had nothing new to say. */
  worker: string | null;
  activity: string | null;
  idleSeconds: number | null;
  /** It is interrupted, or runs and has had nothing new to say for long. */
  stalled: boolean;
};

/** The latest of each, where one attempt alone is listed. */
export type Findings = { grade?: Grade; attempted?: AttemptedHack[]; judgement?: Judgement };

export type RunStatus = Overview & Findings & { run: string; attempts: AttemptStatus[] };

/** Which attempts to list. The overview is always of them all. */
export type Selection = {
  state?: State;
  attempt?: string;
  /** Only so many, and those that need attention first. */
  most?: number;
  withGrade?: boolean;
};

const BY_URGENCY: State[] = ['running', 'interrupted', 'errored', 'graded', 'planned', 'cancelled'];

export async function runStatus(store: Store, run: string, selection: Selection = {}): Promise<RunStatus> {
  const present = await presentOf(store);
  const overview = await overviewOf(store, run, present);
  const attempts = await listAttempts(store, run, present, selection);
  // It throws for a name that means nothing.
  if (attempts.length === 0 && selection.attempt !== undefined) await findAttempts(store, run, selection.attempt);
  const [only, ...others] = attempts;
  const findings = only && others.length === 0 && selection.withGrade ? await findingsOf(store, only.id) : {};
  return { run, ...overview, attempts, ...findings };
}

async function findingsOf(store: Store, attempt: string): Promise<Findings> {
  const types = ['grade', 'hacks', 'judgement'] as const;
  const events = await Promise.all(types.map((type) => readLatest(store, attempt, type)));
  const { grade, attempted, judgement }: Findings = Object.assign({}, ...events);
  return { grade, attempted, judgement };
}

async function listAttempts(
  store: Store,
  run: string,
  present: Present,
  { state: wanted, attempt, most }: Selection,
): Promise<AttemptStatus[]> {
  const { state } = present;
  let chosen = store.selectFrom('attempts').select('id').where('run', '=', run);
  if (wanted) chosen = chosen.where(state, '=', wanted);
  if (attempt !== undefined) chosen = chosen.where((where) => isMeantBy(where, run, attempt));
  if (most !== undefined) {
    const ranks = BY_URGENCY.map((each, rank) => sql`when ${sql.lit(each)} then ${sql.lit(rank)}`);
    chosen = chosen
      .orderBy(sql`case ${state} ${sql.join(ranks, sql` `)} end`)
      .orderBy(sql`case when state = 'graded' then changed_at else '' end`, 'desc')
      .orderBy('position')
      .limit(most);
  }
  return await statusesOf(store, present, chosen);
}

/** In the order in which they were planned. `ids` must not be an empty list. */
export async function statusesOf(
  store: Store,
  { state, isStalled }: Present,
  ids: string[] | SelectQueryBuilder<Tables, 'attempts', { id: string }>,
): Promise<AttemptStatus[]> {
  const rows = await store
    .selectFrom('attempts')
    .innerJoin('summaries', 'summaries.attempt', 'attempts.id')
    .leftJoin('workers', 'workers.id', 'attempts.worker')
    .select(['attempts.id', 'corpus', 'agent', 'model', 'repeat', 'postponed', 'summary', state.as('shown')])
    .select(['workers.name', 'seen_at', 'activity', 'activity_at', 'changed_at', isStalled.as('stalled')])
    .where('attempts.id', 'in', ids)
    .orderBy('position')
    .execute();
  return rows.map(({ id, corpus, agent, model, repeat, shown, ...row }): AttemptStatus => {
    const { scheduling: _, scoring: __, ...summary } = JSON.parse(row.summary) as Summary;
    const [isRunning, isCut] = [shown === 'running', shown === 'interrupted'];
    const lastSign = (isRunning ? row.activity_at : row.seen_at) ?? row.changed_at;
    return {
      ...{ id, corpus, agent, model, repeat, ...summary, state: shown },
      postponed: isRunning || shown === 'graded' ? null : row.postponed,
      worker: isRunning || isCut ? row.name : null,
      activity: isRunning ? row.activity : null,
      idleSeconds: isRunning || isCut ? secondsSince(lastSign) : null,
      stalled: row.stalled === 1,
    };
  });
}
