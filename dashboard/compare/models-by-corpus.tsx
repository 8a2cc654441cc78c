import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Comparison, Report } from '../../jobs/report/schema.js';
import { Solves } from '../leaderboard/by-corpus.js';
import { NoteList } from '../leaderboard/estimate.js';
import { Card } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { url, withQuery } from '../url.js';

export function CorpusByCorpus({ report, comparison }: { report: Report; comparison: Comparison }): ReactNode {
  const rows = report.corpora
    .map(({ name, entrants }) => {
      const [a, b] = [comparison.a, comparison.b].map((side) => entrants.find(({ entrant }) => entrant === side));
      return { name, a, b };
    })
    .filter(({ a, b }) => a ?? b);
  if (rows.length === 0) return null;
  return (
    <Card title="Corpus by corpus" subtitle="How many attempts solved it, and how much of the code passes.">
      <div className="by-corpus">
        <Table
          label="Corpus by corpus"
          rows={rows}
          keyOf={({ name }) => name}
          columns={[
            { heading: 'Corpus', cell: ({ name }) => <Link href={url`/corpora/${name}`}>{name}</Link> },
            { heading: `A: ${comparison.a}`, cell: ({ a }) => <Solves result={a} /> },
            { heading: `B: ${comparison.b}`, cell: ({ b }) => <Solves result={b} /> },
            {
              heading: 'Attempts',
              cell: ({ name, a, b }) =>
                a &&
                b && (
                  <Link href={withQuery('/compare', { a: a.attempt, b: b.attempt })} aria-label={`Compare at ${name}`}>
                    Compare
                  </Link>
                ),
            },
          ]}
        />
      </div>
      <NoteList notes={['The links are to the first scored attempt of each.']} />
    </Card>
  );
}
