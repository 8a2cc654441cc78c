import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { Hit, SearchPage } from '../../server/search/schema.js';
import { groupBy, sum } from '../../system/collections.js';
import { count, percent, translatorOf } from '../../system/text.js';
import { request } from '../api.js';
import { eventHref } from '../attempt/addresses.js';
import { Empty } from '../parts/empty.js';
import { Problem } from '../parts/loaded.js';
import { url, withQuery } from '../url.js';
import type { Wanted } from './form.js';
import { KIND_LABELS } from './kinds.js';

const HITS_AT_ONCE = 50;

/** The server covers a stretch at a time, so this asks on until it has enough to show or all is searched. */
export function Results({ wanted }: { wanted: Wanted }): ReactNode {
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [withQuery('/api/search', wanted)],
    queryFn: ({ pageParam: cursor, signal }) =>
      request<SearchPage>(withQuery('/api/search', { ...wanted, cursor }), { signal }),
    initialPageParam: null as string | null,
    getNextPageParam: ({ next }) => next,
    // To bring it up to date would be to search everything again.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const [enough, setEnough] = useState(HITS_AT_ONCE);
  const pages = data?.pages ?? [];
  const hits = pages.flatMap((page) => page.hits);
  const isSearching = !error && (!data || (hasNextPage && hits.length < enough));
  // biome-ignore lint/correctness/useExhaustiveDependencies: a page may come so soon that nothing else is seen to change
  useEffect(() => {
    if (isSearching && !isFetching) void fetchNextPage();
  }, [isSearching, isFetching, fetchNextPage, pages.length]);

  const byAttempt = groupBy(hits, ({ attempt }) => attempt);
  const [searched, remaining] = [sum(pages.map((page) => page.searched)), pages.at(-1)?.remaining ?? 0];
  const covered = hasNextPage ? `the first ${percent(searched / (searched + remaining))} of` : 'all';
  const found = `${count(hits.length, 'hit')} in ${count(byAttempt.size, 'attempt')}`;
  return (
    <>
      <p className="muted" role="status" aria-busy={isSearching}>
        {data && `${found}, from ${covered} ${count(searched + remaining, 'event')}. `}
        {isSearching && 'Searching…'}
      </p>
      {data && !hasNextPage && hits.length === 0 && <Empty title="No transcript holds that text." />}
      {[...byAttempt].map(([attempt, some]) => (
        <AttemptHits key={attempt} hits={some} />
      ))}
      {error && <Problem>{error.message}</Problem>}
      {(error || hasNextPage) && (
        <button
          type="button"
          className="search-more"
          onClick={() => (error ? (hasNextPage ? fetchNextPage() : refetch()) : setEnough(hits.length + HITS_AT_ONCE))}
        >
          {error ? 'Try again' : 'Find more'}
        </button>
      )}
    </>
  );
}

function AttemptHits({ hits }: { hits: Hit[] }): ReactNode {
  const [first] = hits as [Hit];
  return (
    <section className="card hits">
      <h2>
        <Link href={url`/attempts/${first.attempt}`}>{first.attempt}</Link>
        <span className="muted">
          {translatorOf(first)} on {first.corpus}
        </span>
      </h2>
      {hits.map(({ attempt, sequence, kind, excerpt }) => (
        <Link key={sequence} className="hit" href={eventHref(attempt, sequence)}>
          <span>
            {KIND_LABELS[kind]} <small>event {sequence}</small>
          </span>
          <pre>
            {excerpt.before.replace(/^\n/, '')}
            <mark>{excerpt.match}</mark>
            {excerpt.after}
          </pre>
        </Link>
      ))}
    </section>
  );
}
