import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { EventType, LoggedEvent } from './events.js';
import { sql } from './kysely.js';
import type { Store } from './schema.js';

/** Neither end is included. */
export type Range = { after?: number; before?: number; types?: readonly EventType[] };

/** `next` is the `after` of the page that follows, if the range has more. */
export type Page = { events: LoggedEvent[]; next: number | null };

export const PAGE_LIMITS = { events: 1000, bytes: 1_000_000 };

/** A piece of an attempt's log. An event that is too large for a page comes alone. */
export async function readPage(store: Store, attempt: string, range: Range, most = PAGE_LIMITS.events): Promise<Page> {
  const { after = -1, before, types } = range;
  let rows = store.selectFrom('events').where('attempt', '=', attempt).where('sequence', '>', after);
  if (before !== undefined) rows = rows.where('sequence', '<', before);
  if (types) rows = rows.where('type', 'in', types);
  rows = rows.orderBy('sequence');

  // Both databases know a text's size without reading it.
  const sizes = await rows
    .select(['sequence', sql<number>`octet_length(data)`.as('bytes')])
    .limit(most + 1)
    .execute();
  let total = 0;
  const last = sizes
    .filter(({ bytes }, index) => {
      total += bytes;
      return index === 0 || (index < most && total <= PAGE_LIMITS.bytes);
    })
    .at(-1);
  if (!last) return { events: [], next: null };

  const found = await rows.select(['sequence', 'at', 'type', 'data']).where('sequence', '<=', last.sequence).execute();
  return {
    events: found.map(({ data, ...row }) => ({ ...row, ...JSON.parse(data) })),
    next: last === sizes.at(-1) ? null : last.sequence,
  };
}

/** All of a range, with a pause after each page, since SQLite's calls hold the event loop. */
export async function* eventsIn(store: Store, attempt: string, range: Range): AsyncGenerator<LoggedEvent> {
  for (let after: number | null = range.after ?? -1; after !== null; await letOthersRun()) {
    const page = await readPage(store, attempt, { ...range, after });
    yield* page.events;
    after = page.next;
  }
}

/** Where the events of these types stand in the log, in order. */
export async function sequencesOf(
  store: Store,
  attempt: string,
  types: readonly EventType[],
  before: number,
): Promise<number[]> {
  const rows = await store
    .selectFrom('events')
    .select('sequence')
    .where('attempt', '=', attempt)
    .where('type', 'in', types)
    .where('sequence', '<', before)
    .execute();
  return rows.map(({ sequence }) => sequence).sort((a, b) => a - b);
}
