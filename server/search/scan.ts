import { setImmediate as letOthersRun } from 'node:timers/promises';
import { attemptWithId } from '../../store/one-attempt.js';
import { findRun } from '../../store/runs.js';
import type { Store } from '../../store/schema.js';
import { candidatesIn, logsFrom } from '../../store/search.js';
import { matcherOf } from './match.js';
import type { Hit, SearchPage, SearchQuery } from './schema.js';
import { KINDS, typesWith } from './texts.js';

/** What one request covers at most. */
const PAGE = { events: 20_000, attempts: 500 };

/** What one query covers and returns at most. Other requests are served between two. */
const PIECE = { events: 250, candidates: 50 };

/** Searches on from the cursor, until the page is full or has covered its share. */
export async function scan(store: Store, { q: text, kind, cursor, limit, ...among }: SearchQuery): Promise<SearchPage> {
  if (among.run !== undefined) await findRun(store, among.run);
  if (among.attempt !== undefined) await attemptWithId(store, among.attempt);
  const start = cursor === undefined ? undefined : await attemptWithId(store, cursor.slice(cursor.indexOf('@') + 1));
  const { logs, events } = await logsFrom(store, among, start, PAGE.attempts + 1);
  const skipped =
    start && start.id === logs[0]?.id ? Math.min(Number.parseInt(cursor ?? '', 10), start.event_count) : 0;

  const kinds = kind ? [kind] : KINDS;
  const [matchIn, types] = [matcherOf(text, kinds), typesWith(kinds)];
  const hits: Hit[] = [];
  let searched = 0;
  for (const [index, { id: attempt, event_count: end, ...subject }] of logs.entries()) {
    for (let from = index === 0 ? skipped : 0; from < end; await letOthersRun()) {
      if (hits.length === limit || searched >= PAGE.events || index === PAGE.attempts) {
        return { hits, next: `${from}@${attempt}`, searched, remaining: Math.max(0, events - skipped - searched) };
      }
      const span = { attempt, from, to: Math.min(end, from + PIECE.events) };
      const candidates = await candidatesIn(store, span, { text, types, limit: PIECE.candidates });
      let reached = span.to;
      for (const [place, { sequence, at, type, data }] of candidates.entries()) {
        const match = matchIn({ type, ...JSON.parse(data) });
        if (match) hits.push({ attempt, ...subject, sequence, at, ...match });
        if (hits.length === limit || place + 1 === PIECE.candidates) {
          reached = sequence + 1;
          break;
        }
      }
      [searched, from] = [searched + reached - from, reached];
    }
  }
  return { hits, next: null, searched, remaining: 0 };
}
