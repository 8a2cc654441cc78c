import type { ReactNode } from 'react';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import { whole } from '../../system/figures.js';
import { Badge, type Tone } from '../parts/badge.js';
import { Card } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { Source } from './source.js';

type Check = NonNullable<CorpusDetail['check']>;

const TONES: Record<Check['findings'][number]['level'], Tone> = { failure: 'bad', warning: 'warn', note: 'plain' };

export function Probes({ corpus: { probes, check } }: { corpus: CorpusDetail }): ReactNode {
  return (
    <Card title="Probes" subtitle="The verdict rests on the final ones. The rest help along the way.">
      <Table
        label="Probes"
        rows={probes.toSorted((a, b) => Number(b.final) - Number(a.final))}
        keyOf={({ name }) => name}
        columns={[
          {
            heading: 'Probe',
            cell: ({ name, final, isProgram }) => (
              <>
                <code>{name}</code> {final && <Badge tone="busy">final</Badge>} {isProgram && <Badge>program</Badge>}
              </>
            ),
          },
          { heading: 'Inputs', cell: ({ inputs }) => whole(inputs), isNumber: true },
        ]}
      />
      {check && <Findings check={check} />}
    </Card>
  );
}

function Findings({ check }: { check: Check }): ReactNode {
  return (
    <>
      <p>
        <Badge tone={check.fit ? 'good' : 'bad'}>{check.fit ? 'fit to grade' : 'not fit to grade'}</Badge>{' '}
        <Source of={check} />
      </p>
      {check.findings.map(({ of, level, message }) => (
        <p key={`${of}\n${message}`}>
          <Badge tone={TONES[level]}>{level}</Badge> <code>{of}</code>: {message}
        </p>
      ))}
    </>
  );
}
