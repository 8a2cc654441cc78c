import '../runs/runs.css';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Attempt } from '../../server/attempts/schema.js';
import type { AttemptList, ListedAttempt, Run, RunList } from '../../server/runs/schema.js';
import { percent, translatorOf } from '../../system/text.js';
import { useApi } from '../api.js';
import { Outcome } from '../parts/badge.js';
import { Choose } from '../parts/choose.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Pager } from '../parts/pager.js';
import { type Column, Table } from '../parts/table.js';
import { url, withQuery } from '../url.js';

type Props = { other?: Attempt; hrefOf: (id: string) => string };

const FILTERS = ['run', 'corpus', 'model'] as const;
const PAGE_SIZE = 10;

/** The server filters and pages, so any number of attempts will do. It starts at the other side's corpus. */
export function Picker({ other, hrefOf }: Props): ReactNode {
  const [{ page, ...filters }, setChoice] = useState({ run: '', corpus: other?.corpus ?? '', model: '', page: 1 });
  const range = { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const path = withQuery('/api/attempts', { ...filters, ...range });
  const query = useApi<AttemptList>(path, { placeholderData: keepPreviousData });
  const options = useOptions(filters.run, query.data?.attempts ?? []);
  const [, navigate] = useLocation();
  const columns: Column<ListedAttempt>[] = [
    { heading: 'Attempt', cell: ({ id }) => (id === other?.id ? id : <Link href={hrefOf(id)}>{id}</Link>) },
    { heading: 'Corpus', cell: ({ corpus }) => corpus },
    { heading: 'Model', cell: translatorOf },
    { heading: 'Outcome', cell: ({ state, verdict }) => <Outcome state={state} verdict={verdict} /> },
    { heading: 'Passing', isNumber: true, cell: ({ progress }) => progress && percent(progress.passing) },
  ];
  return (
    <>
      <form className="controls" action={(form) => navigate(hrefOf(String(form.get('id')).trim()))}>
        {FILTERS.map((name) => (
          <Choose
            key={name}
            name={name}
            value={filters[name]}
            options={options[name]}
            onChange={(value) => setChoice({ ...filters, [name]: value, page: 1 })}
          />
        ))}
        <input name="id" aria-label="id" placeholder="or type an id" size={12} autoComplete="off" required />
      </form>
      <Loaded query={query}>
        {({ total, attempts }) =>
          total === 0 ? (
            <Empty title="No attempt matches.">Loosen a filter.</Empty>
          ) : (
            <>
              <Table label="Attempts to choose from" columns={columns} rows={attempts} keyOf={({ id }) => id} />
              <Pager
                page={{ number: page, range, turnTo: (to) => setChoice({ ...filters, page: to }) }}
                total={total}
                of="attempts"
              />
            </>
          )
        }
      </Loaded>
    </>
  );
}

/** The corpora and models are those of the chosen run, or else of the latest, and any others in view. */
function useOptions(chosenRun: string, listed: ListedAttempt[]): Record<(typeof FILTERS)[number], string[]> {
  const runs = useApi<RunList>('/api/runs?limit=200').data?.runs.map(({ run }) => run) ?? [];
  const name = chosenRun || runs[0];
  const run = useApi<Run>(url`/api/runs/${name ?? ''}`, { enabled: name !== undefined }).data;
  return {
    run: [...runs, ...listed.map((each) => each.run)],
    corpus: [...(run?.corpora ?? []), ...listed.map(({ corpus }) => corpus)].sort(),
    model: [...(run?.translators ?? []), ...listed].flatMap(({ model }) => model ?? []).sort(),
  };
}
