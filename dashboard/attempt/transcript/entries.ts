import type { UseQueryResult } from '@tanstack/react-query';
import { useQuery } from '@tanstack/react-query';
import type { EventPage, ShownEvent } from '../../../server/attempts/events.js';
import type { Outline } from '../../../server/attempts/schema.js';
import { chunksOf } from '../../../system/collections.js';
import { request } from '../../api.js';
import { withQuery } from '../../url.js';
import { attemptApi } from '../addresses.js';

/** Of sequences, without `to` itself. */
type Span = { from: number; to: number };

/** A row of the transcript: an event, with all that followed from it. `page` is the span that is fetched at once. */
export type Entry = Span & { page: Span; turn?: number; step?: number };

export type EventOf<Type extends ShownEvent['type']> = Extract<ShownEvent, { type: Type }>;

const ENTRIES_IN_PAGE = 16;

export function entriesOf({ events, turns, steps, others }: Outline): Entry[] {
  const starts = [
    ...turns.map((from, index) => ({ from, turn: index + 1 })),
    ...steps.map((from, index) => ({ from, step: index + 1 })),
    ...others.map((from) => ({ from })),
  ].sort((a, b) => a.from - b.from);
  const spans = starts.map((start, index) => ({ ...start, to: starts[index + 1]?.from ?? events }));
  return chunksOf(spans, ENTRIES_IN_PAGE).flatMap((some) => {
    const page = { from: (some[0] as Span).from, to: (some.at(-1) as Span).to };
    return some.map((span) => ({ ...span, page }));
  });
}

/** The entries of a page share one request. Its answer never changes, since a log only grows. */
export function usePage(id: string, { from, to }: Span): UseQueryResult<ShownEvent[]> {
  const path = `${attemptApi(id)}/events`;
  return useQuery({
    queryKey: [path, from, to],
    async queryFn({ signal }) {
      const events: ShownEvent[] = [];
      for (let after: number | null = from - 1; after !== null; ) {
        const page: EventPage = await request(withQuery(path, { after, before: to, limit: 1000 }), { signal });
        events.push(...page.events);
        after = page.next;
      }
      return events;
    },
    staleTime: 'static',
    gcTime: 30_000,
    // The last page grows while the attempt runs.
    placeholderData: (earlier) => earlier,
  });
}
