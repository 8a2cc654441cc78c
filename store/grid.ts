import type { Variant } from '../corpora/variant.js';
import type { Progress, Verdict } from '../graders/result.js';
import { groupBy } from '../system/collections.js';
import { needsAttention } from './attempt-list.js';
import type { Assignment } from './events.js';
import { sql } from './kysely.js';
import { MEANS } from './means.js';
import { type Present, presentOf } from './present.js';
import type { State, Store } from './schema.js';

type Place = { corpus: string; agent: string; model: string | null };

type Mark = { id: string; state: State; verdict: Verdict | null; stalled: boolean };

type Cell = Place &
  Record<'attempts' | 'solved' | 'stalled' | 'errors', number> & {
    progress: Progress | null;
    predicted: number | null;
  };

type Row = { corpus: string; variant: Variant | null; cells: (Cell & { marks: Mark[] })[] };

const PLACE = ['corpus', 'agent', 'model'] as const;

const MOST_MARKS = 20;

/** A page of a run's corpora, each with a cell for every translator. The database adds up, and no summary is read. */
export async function gridOf(
  store: Store,
  run: string,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; rows: Row[] }> {
  const present = await presentOf(store);
  const all = await corporaOf(store, run);
  const shown = all.slice(offset, offset + limit);
  if (shown.length === 0) return { total: all.length, rows: [] };

  const corpora = shown.map(({ corpus }) => corpus);
  const keyOf = ({ corpus, agent, model }: Place): string => JSON.stringify([corpus, agent, model]);
  const marks = groupBy(await marksOf(store, run, corpora, present), keyOf);
  const cells = await cellsOf(store, run, corpora, present);
  const marked = cells.map((cell) => ({ ...cell, marks: marks.get(keyOf(cell)) ?? [] }));
  const byCorpus = groupBy(marked, ({ corpus }) => corpus);
  const rows = shown.map(async ({ corpus, first }) => {
    return { corpus, variant: await variantOf(store, `${run}.${first}`), cells: byCorpus.get(corpus) ?? [] };
  });
  return { total: all.length, rows: await Promise.all(rows) };
}

/** In the order in which they were planned, each with the number of its first attempt. */
export function corporaOf(store: Store, run: string): Promise<{ corpus: string; first: number }[]> {
  return store
    .selectFrom('attempts')
    .select(({ fn }) => ['corpus', fn.min<number>('position').as('first')])
    .where('run', '=', run)
    .groupBy('corpus')
    .orderBy('first')
    .execute();
}

async function cellsOf(store: Store, run: string, corpora: string[], { isStalled }: Present): Promise<Cell[]> {
  const rows = await store
    .selectFrom('attempts')
    .select(({ fn }) => [...PLACE, ...MEANS, fn.countAll().as('attempts'), fn.sum(isStalled).as('stalled')])
    .select(sql`count(case when verdict = 'solved' then 1 end)`.as('solved'))
    .select(sql`count(case when verdict = 'error' then 1 end)`.as('errors'))
    .where('run', '=', run)
    .where('corpus', 'in', corpora)
    .groupBy(PLACE)
    .orderBy(({ fn }) => fn.min('position'))
    .execute();
  return rows.map(({ translated, compiling, passing, safe, attempts, solved, stalled, errors, ...rest }) => ({
    ...rest,
    ...{ attempts: Number(attempts), solved: Number(solved), stalled: Number(stalled), errors: Number(errors) },
    progress: passing === null ? null : ({ translated, compiling, passing, safe } as Progress),
  }));
}

async function marksOf(store: Store, run: string, corpora: string[], present: Present): Promise<(Mark & Place)[]> {
  const rank = sql<number>`row_number() over (
    partition by corpus, agent, model order by ${needsAttention(present)} desc, state = 'running' desc, position)`;
  const ranked = store
    .selectFrom('attempts')
    .select([...PLACE, 'id', 'position', 'verdict', rank.as('urgency')])
    .select([present.state.as('state'), present.isStalled.as('stalled')])
    .where('run', '=', run)
    .where('corpus', 'in', corpora);
  const rows = await store
    .selectFrom(ranked.as('ranked'))
    .select([...PLACE, 'id', 'state', 'verdict', 'stalled'])
    .where('urgency', '<=', MOST_MARKS)
    .orderBy('position')
    .execute();
  return rows.map((row) => ({ ...row, stalled: row.stalled === 1 }));
}

async function variantOf(store: Store, attempt: string): Promise<Variant | null> {
  const { data } = await store
    .selectFrom('events')
    .select('data')
    .where((where) => where.and({ attempt, sequence: 0 }))
    .executeTakeFirstOrThrow();
  return (JSON.parse(data) as Assignment).corpus.variant ?? null;
}
