import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CorpusSummary } from '../../jobs/corpora/schema.js';
import type { CorpusList } from '../../server/corpora/schema.js';
import { whole } from '../../system/figures.js';
import { useApi } from '../api.js';
import { NoteList } from '../leaderboard/estimate.js';
import { Badge } from '../parts/badge.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card, Page } from '../parts/page.js';
import { Pager, usePage } from '../parts/pager.js';
import { type Column, Table } from '../parts/table.js';
import { url, withQuery } from '../url.js';
import { Caught, Meter } from './meter.js';

const ON_A_PAGE = 100;

const NOT_MEASURED = <span className="muted">not measured</span>;

const COLUMNS: Column<CorpusSummary>[] = [
  { heading: 'Corpus', cell: (corpus) => <Name corpus={corpus} /> },
  { heading: 'Difficulty', cell: ({ difficulty }) => difficulty },
  { heading: 'Released', cell: ({ released }) => released },
  { heading: 'Attempts', cell: ({ attempts }) => whole(attempts), isNumber: true },
  { heading: 'Lines of C', cell: ({ coverage }) => coverage && whole(coverage.lines), isNumber: true },
  {
    heading: 'Lines reached',
    cell: ({ coverage }) => (coverage ? <Meter share={coverage.linesReached} /> : NOT_MEASURED),
  },
  { heading: 'Branches reached', cell: ({ coverage }) => coverage && <Meter share={coverage.branchesReached} /> },
  { heading: 'Faults caught', cell: ({ audit }) => (audit ? <Caught {...audit} /> : NOT_MEASURED) },
];

export function AllCorpora(): ReactNode {
  const page = usePage('page', ON_A_PAGE);
  const query = useApi<CorpusList>(withQuery('/api/corpora', page.range));
  return (
    <Page title="Corpora" subtitle="The C projects to translate, and how thoroughly their final probes test them.">
      <Loaded query={query}>
        {({ total, corpora }) => (
          <>
            <Groups corpora={corpora} isAll={corpora.length === total} />
            <Pager page={page} total={total} of="corpora" />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Groups({ corpora, isAll }: { corpora: CorpusSummary[]; isAll: boolean }): ReactNode {
  const catalog = corpora.filter(({ origin }) => origin === 'catalog');
  const others = corpora.filter(({ origin, variant }) => origin !== 'catalog' && !variant);
  const variants = corpora.filter(({ variant }) => variant);
  return (
    <>
      {catalog.length > 0 && (
        <Card title="The catalog" subtitle="Any command that takes a corpus takes these names.">
          <Rows label="The catalog" corpora={catalog} />
          <NoteList
            notes={[
              'Lines are executable lines. Faults were planted in the C one at a time, and the count includes those that change nothing.',
            ]}
          />
        </Card>
      )}
      {(isAll || others.length > 0) && (
        <Card title="Others" subtitle="Those that were run, checked or audited here, or that a curator added.">
          {others.length > 0 ? (
            <Rows label="Other corpora" corpora={others} />
          ) : (
            <Empty title="There is none yet." command="corpus check FOLDER" />
          )}
        </Card>
      )}
      {variants.length > 0 && (
        <Card title="Variants" subtitle="Each is another corpus, rewritten without a change of its behaviour.">
          <Rows label="Variants" corpora={variants} />
        </Card>
      )}
    </>
  );
}

function Rows({ label, corpora }: { label: string; corpora: CorpusSummary[] }): ReactNode {
  return (
    <div className="corpora">
      <Table label={label} rows={corpora} keyOf={({ name }) => name} columns={COLUMNS} />
    </div>
  );
}

function Name({ corpus: { name, coverage, audit } }: { corpus: CorpusSummary }): ReactNode {
  const isStale = coverage?.isCurrent === false || audit?.isCurrent === false;
  return (
    <>
      <Link href={url`/corpora/${name}`}>{name}</Link>{' '}
      {isStale && <Badge tone="warn">measured in another version</Badge>}
    </>
  );
}
