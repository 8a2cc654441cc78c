import type { AttemptEvent } from './events.js';
import { sql } from './kysely.js';
import type { Store, Tables } from './schema.js';

export type Among = Partial<Record<'run' | 'corpus' | 'model' | 'attempt', string>>;

export type Log = Pick<Tables['attempts'], 'id' | 'run' | 'corpus' | 'agent' | 'model' | 'event_count'>;

/** The sequences of one attempt's events, up to but without `to`. */
export type Span = { attempt: string; from: number; to: number };

export type Candidate = Pick<Tables['events'], 'sequence' | 'at' | 'type' | 'data'>;

/** The first logs to search from one attempt on, the newest run first, and how many events all from there hold. */
export async function logsFrom(
  store: Store,
  { attempt, ...among }: Among,
  start: Pick<Log, 'id' | 'run'> | undefined,
  limit: number,
): Promise<{ logs: Log[]; events: number }> {
  let all = store
    .selectFrom('attempts')
    .innerJoin('runs', 'runs.id', 'attempts.run')
    .where((where) => where.and({ ...among, 'attempts.id': attempt }));
  if (start) {
    const created = store.selectFrom('runs').select('created_at').where('id', '=', start.run);
    const position = store.selectFrom('attempts').select('position').where('id', '=', start.id);
    const isNotBefore = sql<boolean>`(run, position) >= (${start.run}, ${position})`;
    all = all.where((where) =>
      where('created_at', '<', created).or(where('created_at', '=', created).and(isNotBefore)),
    );
  }
  const { events } = await all.select(({ fn }) => fn.sum('event_count').as('events')).executeTakeFirstOrThrow();
  const logs = await all
    .select(['attempts.id', 'run', 'corpus', 'agent', 'model', 'event_count'])
    .orderBy('created_at', 'desc')
    .orderBy('run')
    .orderBy('position')
    .limit(limit)
    .execute();
  return { logs, events: Number(events) };
}

/** The first events of a span that may hold a text, in any case. None that does is left out. */
export function candidatesIn(
  store: Store,
  { attempt, from, to }: Span,
  { text, types, limit }: { text: string; types: AttemptEvent['type'][]; limit: number },
): Promise<Candidate[]> {
  // A call's arguments are JSON inside JSON, in which the model may have spelled any letter as an escape.
  const mayHold = sql<boolean>`(lower(data) like ${`%${unescapedPartOf(text).toLowerCase()}%`}
    or (type in ('turn', 'call') and data like '%u00%'))`;
  return store
    .selectFrom('events')
    .select(['sequence', 'at', 'type', 'data'])
    .where('attempt', '=', attempt)
    .where('sequence', '>=', from)
    .where('sequence', '<', to)
    .where('type', 'in', types)
    .where(mayHold)
    .orderBy('sequence')
    .limit(limit)
    .execute();
}

/** The names in this column of the attempts that changed last. */
export async function namesOf(store: Store, column: 'run' | 'model' | 'corpus', limit: number): Promise<string[]> {
  const names = store.selectFrom('attempts').select(`${column} as name`).where(column, 'is not', null).groupBy(column);
  const latest = await names
    .orderBy(({ fn }) => fn.max('changed_at'), 'desc')
    .limit(limit)
    .execute();
  return latest.map(({ name }) => name as string).sort();
}

/** The longest that JSON writes as it is, and whose case both databases know. As a wildcard, `_` only lets more by. */
function unescapedPartOf(text: string): string {
  return text.split(/[^ -~]|["\\/%]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}
