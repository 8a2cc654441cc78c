import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Attempt } from '../../../server/attempts/schema.js';
import { percent } from '../../../system/text.js';
import { FractionsBar } from '../../parts/fractions.js';
import { Card } from '../../parts/page.js';
import { Table } from '../../parts/table.js';
import { url, withQuery } from '../../url.js';

export function Steps({ attempt: { id, steps, plannedSteps, progress } }: { attempt: Attempt }): ReactNode {
  const rows = steps.map((step, index) => ({
    ...step,
    number: index + 1,
    // The last may not have ended, or have been cut short.
    progress: step.progress ?? (index === steps.length - 1 ? progress : null),
  }));
  const left = (plannedSteps ?? 0) - steps.length;
  return (
    <Card title="Steps" subtitle={`Each with the progress at its end.${left > 0 ? ` Not begun: ${left} more.` : ''}`}>
      <div className="steps">
        <Table
          label="Steps"
          rows={rows}
          keyOf={({ number }) => number}
          columns={[
            {
              heading: 'Step',
              cell: ({ number, title }) => (
                <Link href={withQuery(url`/attempts/${id}/transcript`, { step: number })}>
                  {number}. {title}
                </Link>
              ),
            },
            { heading: 'End', cell: ({ end }) => end?.replaceAll('-', ' ') },
            { heading: 'Turns', isNumber: true, cell: ({ turns }) => turns },
            { heading: 'Progress', cell: ({ progress }) => <FractionsBar progress={progress} /> },
            { heading: 'Passing', isNumber: true, cell: ({ progress }) => progress && percent(progress.passing) },
          ]}
        />
      </div>
    </Card>
  );
}
