import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RunList } from '../../server/runs/schema.js';
import { sum } from '../../system/collections.js';
import { compact, whole } from '../../system/figures.js';
import { percent } from '../../system/text.js';
import { useApi } from '../api.js';
import { Badge } from '../parts/badge.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { Pager, usePage } from '../parts/pager.js';
import { type Column, Table } from '../parts/table.js';
import { timeOf } from '../time.js';
import { url, withQuery } from '../url.js';
import { OutcomesBar } from './outcomes.js';
import { costOf } from './wording.js';

type Listed = RunList['runs'][number];

const COLUMNS: Column<Listed>[] = [
  { heading: 'Run', cell: ({ run }) => <Link href={url`/runs/${run}`}>{run}</Link> },
  { heading: 'Last started', cell: ({ lastRunAt }) => <span className="unbroken">{timeOf(lastRunAt)}</span> },
  { heading: 'Now', cell: nowIn },
  { heading: 'Outcomes', cell: (run) => <OutcomesBar totals={run} /> },
  { heading: 'Attempts', isNumber: true, cell: ({ counts }) => whole(sum(Object.values(counts))) },
  {
    heading: 'Solved',
    isNumber: true,
    cell: ({ verdicts, passing }) => (passing === null ? null : whole(verdicts.solved ?? 0)),
  },
  { heading: 'Passing', isNumber: true, cell: ({ passing }) => (passing === null ? null : percent(passing)) },
  { heading: 'Tokens', isNumber: true, cell: ({ tokens }) => (tokens === null ? null : compact(tokens)) },
  { heading: 'Cost', isNumber: true, cell: costOf },
];

export function AllRuns(): ReactNode {
  const page = usePage('page', 50);
  const query = useApi<RunList>(withQuery('/api/runs', page.range), { placeholderData: keepPreviousData });
  return (
    <Page title="Runs">
      <Loaded query={query}>
        {({ runs, total }) =>
          total === 0 ? (
            <NoRuns />
          ) : (
            <div className="card">
              <Table label="Runs" columns={COLUMNS} rows={runs} keyOf={({ run }) => run} />
              <Pager page={page} total={total} of="runs" />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

export function NoRuns(): ReactNode {
  return (
    <Empty title="There is no run yet." command="run zopfli --model NAME">
      Start one, and it shows here as it goes.
    </Empty>
  );
}

function nowIn({ counts, verdicts, stalled }: Listed): ReactNode {
  const working = counts.running + counts.interrupted - stalled;
  const errors = counts.errored + (verdicts.error ?? 0);
  return (
    <span className="badges">
      {working > 0 && <Badge tone="busy">{whole(working)} running</Badge>}
      {counts.planned > 0 && <Badge>{whole(counts.planned)} planned</Badge>}
      {stalled > 0 && <Badge tone="warn">{whole(stalled)} stalled</Badge>}
      {errors > 0 && <Badge tone="warn">{whole(errors)} errored</Badge>}
      {working + counts.planned + stalled + errors === 0 && <span className="muted">ended</span>}
    </span>
  );
}
