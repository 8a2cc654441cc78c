import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { OwnTests, Quality, Sites, SourceMeasures } from '../../../graders/quality/result.js';
import { whole } from '../../../system/figures.js';
import { count } from '../../../system/text.js';
import { Facts } from '../../parts/facts.js';
import { Card } from '../../parts/page.js';
import { Table } from '../../parts/table.js';
import { fileHref } from '../addresses.js';
import { Places } from './places.js';

type Row = Sites & { what: string };

export function QualityCard({ id, quality }: { id: string; quality: Quality }): ReactNode {
  const { source, clippy, tests, reasons } = quality;
  const lints = clippy?.lints.map((each) => ({ ...each, what: `Clippy: ${each.lint.replace(/^clippy::/, '')}` })) ?? [];
  const rows = [...(source ? rowsOf(source) : []), ...lints];
  return (
    <Card title="Quality" subtitle="It explains a result, and never changes the verdict.">
      <Facts
        facts={{
          'Lines of Rust': source && whole(source.size.rust),
          'Against the C': source?.size.ratio ? `${source.size.ratio.toFixed(2)}×` : null,
          'Mean complexity': source?.complexity.mean?.toFixed(1),
          'Clippy, in a thousand lines': clippy?.perThousandLines.toFixed(1),
          'Its own tests': tests && describeTests(tests),
        }}
      />
      {tests?.detail && <pre className="plain-text">{tests.detail}</pre>}
      {Object.entries(reasons).map(([name, reason]) => (
        <p key={name} className="muted">
          Not measured ({name}): {reason}
        </p>
      ))}
      {rows.length > 0 && (
        <div className="measures">
          <Table
            label="Measures of quality"
            rows={rows}
            keyOf={({ what }) => what}
            columns={[
              { heading: 'Measure', cell: ({ what }) => what },
              { heading: 'Count', isNumber: true, cell: ({ count }) => whole(count) },
              { heading: 'Where', cell: ({ places, count }) => <Places id={id} places={places} total={count} /> },
            ]}
          />
        </div>
      )}
      {source && source.complexity.worst.length > 0 && (
        <p className="places">
          <span className="muted">Most paths through one function:</span>
          {source.complexity.worst.map((each) => (
            <span key={`${each.file}:${each.line}`}>
              <Link href={fileHref(id, each)}>{each.name}</Link> {each.complexity}
            </span>
          ))}
        </p>
      )}
    </Card>
  );
}

function rowsOf({ unsafe, rawPointers, staticMuts, unwraps, panics }: SourceMeasures): Row[] {
  return [
    { ...unsafe, what: `Unsafe code${unsafe.lines > 0 ? `, over ${count(unsafe.lines, 'line')}` : ''}` },
    { ...rawPointers, what: 'Raw pointers' },
    { ...staticMuts, what: 'static mut' },
    { ...unwraps, what: 'unwrap and expect' },
    { ...panics, what: 'Panic sites' },
  ];
}

function describeTests({ status, counts }: OwnTests): string {
  const figures = Object.entries(counts ?? {}).flatMap(([name, amount]) => (amount > 0 ? `${amount} ${name}` : []));
  return (['passed', 'failed'].includes(status) && figures.join(', ')) || status.replaceAll('-', ' ');
}
