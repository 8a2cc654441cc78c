import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ProbeResult } from '../../../graders/result.js';
import { whole } from '../../../system/figures.js';
import { Badge, type Tone } from '../../parts/badge.js';
import { Card } from '../../parts/page.js';
import { Table } from '../../parts/table.js';
import { url } from '../../url.js';

export const PROBE_TONES: Record<ProbeResult['status'], Tone> = {
  passed: 'good',
  failed: 'bad',
  missing: 'plain',
  inconclusive: 'warn',
};

export function Probes({ id, probes }: { id: string; probes: ProbeResult[] }): ReactNode {
  const details = (probe: ProbeResult): ReactNode =>
    probe.counterexample ? (
      <Link href={url`/attempts/${id}/counterexamples`}>Counterexample: {probe.counterexample.kind}</Link>
    ) : (
      <span className="muted">{notesOn(probe).join('; ')}</span>
    );
  return (
    <Card title="Probes" subtitle="Each gives the C and the Rust the same inputs. The final ones decide the verdict.">
      <Table
        label="Probes"
        rows={probes}
        keyOf={({ name }) => name}
        columns={[
          { heading: 'Probe', cell: ({ name }) => <code>{name}</code> },
          { heading: 'Kind', cell: ({ final }) => (final ? 'final' : 'module') },
          { heading: 'Result', cell: ({ status }) => <Badge tone={PROBE_TONES[status]}>{status}</Badge> },
          {
            heading: 'Inputs',
            isNumber: true,
            cell: ({ status, inputs }) => (status === 'missing' ? null : whole(inputs)),
          },
          { heading: 'Details', cell: details },
        ]}
      />
    </Card>
  );
}

function notesOn({ status, exhaustive, distinct, skipped, exclusions, reason }: ProbeResult): string[] {
  const about = `about ${distinct.toLocaleString('en-US', { maximumSignificantDigits: 2 })} distinct`;
  return [
    status === 'passed' && (exhaustive ? 'all that it can draw' : about),
    skipped > 0 && `${whole(skipped)} more skipped`,
    ...Object.entries(exclusions).map(([why, amount]) => `${whole(amount)} excluded for ${why} in the C`),
    reason,
  ].filter((note) => typeof note === 'string');
}
