import type { ReactNode } from 'react';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import type { Report } from '../../jobs/report/schema.js';
import { howManyScored, leftOutOf } from '../../jobs/report/wording/scope.js';
import { useApi } from '../api.js';
import { Solves } from '../leaderboard/by-corpus.js';
import { Entrant } from '../leaderboard/entrant.js';
import { Estimate, NoteList } from '../leaderboard/estimate.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { withQuery } from '../url.js';
import { argumentFor } from './source.js';

export function Results({ corpus }: { corpus: CorpusDetail }): ReactNode {
  return (
    <Card title="Results" subtitle="Of all runs, with 95% intervals over attempts.">
      {corpus.attempts === 0 ? (
        <Empty title="No model has tried it yet." command={`run ${argumentFor(corpus)} --model NAME`} />
      ) : (
        <ByEntrant corpus={corpus} />
      )}
    </Card>
  );
}

function ByEntrant({ corpus: { name, variant } }: { corpus: CorpusDetail }): ReactNode {
  const query = useApi<Report>(withQuery('/api/ranking', { corpus: name, onVariants: variant !== null }));
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          {report.corpora[0] && (
            <div className="by-corpus">
              <Table
                label="Results"
                rows={report.corpora[0].entrants.toSorted((a, b) => (b.solved.value ?? 0) - (a.solved.value ?? 0))}
                keyOf={({ entrant }) => entrant}
                columns={[
                  { heading: 'Entrant', cell: ({ entrant }) => <Entrant name={entrant} /> },
                  { heading: 'Solves', cell: (result) => <Solves result={result} /> },
                  { heading: 'Solved', cell: ({ solved }) => <Estimate figure={solved} /> },
                  { heading: 'Passing', cell: ({ passing }) => <Estimate figure={passing} /> },
                ]}
              />
            </div>
          )}
          <NoteList notes={[howManyScored(report), ...leftOutOf(report).map(({ text }) => text)]} />
        </>
      )}
    </Loaded>
  );
}
