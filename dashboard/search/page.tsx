import './search.css';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { Filters } from '../../server/search/schema.js';
import { useApi } from '../api.js';
import { refresh } from '../live.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { SearchForm, type Wanted } from './form.js';
import { Results } from './results.js';

const FIELDS = ['q', 'run', 'attempt', 'model', 'corpus', 'kind'] as const;

export default function SearchPage(): ReactNode {
  const [query, setQuery] = useSearchParams();
  const wanted = Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? ''])) as Wanted;
  const filters = useApi<Filters>('/api/search/filters');
  const search = (next: Wanted): void => {
    // Transcripts grow, so the same question may have a new answer.
    if (FIELDS.every((name) => next[name] === wanted[name])) void refresh('/api/search');
    else setQuery(new URLSearchParams(Object.entries(next).filter(([, value]) => value)));
  };
  return (
    <Page title="Search" subtitle="Finds text as it is written, in any case, in all transcripts">
      <SearchForm wanted={wanted} options={filters.data} onSearch={search} />
      {wanted.q && filters.data?.run.length !== 0 ? (
        <Results key={String(query)} wanted={wanted} />
      ) : (
        <Loaded query={filters}>{({ run }) => (run.length === 0 ? <NoTranscripts /> : <Invitation />)}</Loaded>
      )}
    </Page>
  );
}

function NoTranscripts(): ReactNode {
  return (
    <Empty title="There is no transcript yet." command="run zopfli --model NAME">
      Each attempt of a run leaves one.
    </Empty>
  );
}

function Invitation(): ReactNode {
  return (
    <Empty title="Type what to look for, and press Enter.">
      Such as u32::MAX, error[E0502] or “let me just”. Shift+Enter begins a new line.
    </Empty>
  );
}
