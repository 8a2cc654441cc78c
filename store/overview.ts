import type { Verdict } from '../graders/result.js';
import { groupBy, sum } from '../system/collections.js';
import { sql } from './kysely.js';
import type { Present } from './present.js';
import type { Policy } from './runs.js';
import { type Postponement, STATES, type State, type Store, secondsSince, type Tables } from './schema.js';

export type Totals = {
  counts: Record<State, number>;
  stalled: number;
  /** Of the graded ones. */
  verdicts: Partial<Record<Verdict, number>>;
  /** The mean over those with a verdict other than `error`. */
  passing: number | null;
  /** Of the attempts whose figure is known. `unpriced` counts those that asked a model, and whose cost is not. */
  tokens: number | null;
  cost: number | null;
  unpriced: number;
};

export type Overview = Totals & {
  maxCost: number | null;
  /** How many attempts are postponed, by reason; how many are still to be worked on; and how many wait for `resume`. */
  postponed: Partial<Record<Postponement, number>>;
  due: number;
  resumable: number;
  /** At the pace since work last began. Null where nothing works on it, or too little is done to say. */
  secondsLeft: number | null;
  translators: (Totals & { agent: string; model: string | null })[];
  workers: { name: string; attempts: number; silentSeconds: number }[];
};

type Figure = 'attempts' | 'stalled' | 'done' | 'passing' | 'tokens' | 'cost' | 'unpriced';

/** Attempts that are alike, with the sums of their figures. PostgreSQL gives a count as text. */
type Group = Pick<Tables['attempts'], 'agent' | 'model' | 'verdict' | 'postponed' | 'worker'> &
  Record<Figure, unknown> & { shown: State };

/** The database adds up, so this takes hardly longer for a larger run. */
export async function overviewOf(store: Store, run: string, present: Present): Promise<Overview> {
  const workers = present.workers.filter((worker) => worker.run === null || worker.run === run);
  const row = await store.selectFrom('runs').selectAll().where('id', '=', run).executeTakeFirstOrThrow();
  const groups = await groupsOf(store, run, present);
  const open = groups.filter(({ shown }) => ['planned', 'running', 'interrupted'].includes(shown));
  const due = open.filter(({ postponed }) => postponed === null);
  const resumable = groups.filter(
    ({ shown, postponed }) =>
      postponed !== 'not-in-batch' &&
      (shown === 'errored' || (postponed !== null && ['planned', 'interrupted'].includes(shown))),
  );
  const translators = groupBy(groups, ({ agent, model }) => JSON.stringify([agent, model]));
  return {
    ...totalsOf(groups),
    maxCost: (JSON.parse(row.policy) as Policy).maxCost ?? null,
    postponed: countBy(open, ({ postponed }) => postponed),
    due: total(due, 'attempts'),
    resumable: total(resumable, 'attempts'),
    secondsLeft: workers.length > 0 ? secondsLeft(row, groups, due) : null,
    translators: [...translators.values()].map((ofOne) => {
      const [{ agent, model }] = ofOne as [Group];
      return { agent, model, ...totalsOf(ofOne) };
    }),
    workers: workers.map(({ id, name, seen_at }) => ({
      name,
      attempts: countBy(groups, ({ worker }) => worker)[id] ?? 0,
      silentSeconds: secondsSince(seen_at),
    })),
  };
}

function groupsOf(store: Store, run: string, { state, isStalled }: Present): Promise<Group[]> {
  return store
    .selectFrom('attempts')
    .select(({ fn }) => [
      ...(['agent', 'model', 'verdict', 'postponed', 'worker'] as const),
      state.as('shown'),
      fn.countAll().as('attempts'),
      fn.sum(isStalled).as('stalled'),
      fn.sum('done').as('done'),
      fn.sum('passing').as('passing'),
      fn.sum('tokens').as('tokens'),
      fn.sum('cost').as('cost'),
      sql`count(case when cost is null and has_begun = 1 and coalesce(turns, 1) > 0 then 1 end)`.as('unpriced'),
    ])
    .where('run', '=', run)
    .groupBy(['run', 'agent', 'model', 'state', 'verdict', 'postponed', 'worker'])
    .orderBy(({ fn }) => fn.min('position'))
    .execute();
}

function totalsOf(groups: Group[]): Totals {
  const graded = groups.filter(({ shown }) => shown === 'graded');
  const scored = graded.filter(({ verdict }) => verdict !== 'error' && verdict !== null);
  const known = (figure: 'tokens' | 'cost'): number | null =>
    groups.some((group) => group[figure] !== null) ? total(groups, figure) : null;
  const none = Object.fromEntries(STATES.map((state) => [state, 0])) as Totals['counts'];
  return {
    counts: { ...none, ...countBy(groups, ({ shown }) => shown) },
    stalled: total(groups, 'stalled'),
    verdicts: countBy(graded, ({ verdict }) => verdict),
    passing: scored.length > 0 ? total(scored, 'passing') / total(scored, 'attempts') : null,
    tokens: known('tokens'),
    cost: known('cost'),
    unpriced: total(
      groups.filter(({ agent }) => agent !== 'replay'),
      'unpriced',
    ),
  };
}

function secondsLeft({ started_at, done_before }: Tables['runs'], all: Group[], due: Group[]): number | null {
  const [done, left] = [total(all, 'done') - done_before, total(due, 'attempts') - total(due, 'done')];
  if (started_at === null || due.length === 0 || done < 1e-6) return null;
  return Math.round(((Date.now() - Date.parse(started_at)) / 1000) * (left / done));
}

function total(groups: Group[], figure: Figure): number {
  return sum(groups.map((group) => Number(group[figure])));
}

function countBy<Key extends string>(
  groups: Group[],
  keyOf: (group: Group) => Key | null,
): Partial<Record<Key, number>> {
  const counts = [...groupBy(groups, keyOf)].flatMap(([key, some]) => (key ? [[key, total(some, 'attempts')]] : []));
  return Object.fromEntries(counts);
}
