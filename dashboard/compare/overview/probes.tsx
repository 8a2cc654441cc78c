import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Attempt } from '../../../server/attempts/schema.js';
import { PROBE_TONES } from '../../attempt/overview/probes.js';
import { Badge } from '../../parts/badge.js';
import { Card } from '../../parts/page.js';
import { type Column, Table } from '../../parts/table.js';
import { url } from '../../url.js';
import { type Both, LETTERS, SIDES } from '../sides.js';

export function Probes({ both }: { both: Both }): ReactNode {
  const names = new Set(SIDES.flatMap((side) => both[side].grade?.probes.map(({ name }) => name) ?? []));
  const columns: Column<string>[] = [
    { heading: 'Probe', cell: (name) => <code>{name}</code> },
    ...SIDES.map((side) => ({ heading: LETTERS[side], cell: (name: string) => resultOf(both[side], name) })),
  ];
  return (
    <Card title="Probes">
      <div className="compared">
        <Table label="Probes" columns={columns} rows={[...names]} keyOf={(name) => name} />
      </div>
    </Card>
  );
}

function resultOf({ id, grade }: Attempt, name: string): ReactNode {
  const probe = grade?.probes.find((each) => each.name === name);
  if (!probe) return null;
  return (
    <>
      <Badge tone={PROBE_TONES[probe.status]}>{probe.status}</Badge>{' '}
      {probe.counterexample && <Link href={url`/attempts/${id}/counterexamples`}>{probe.counterexample.kind}</Link>}
    </>
  );
}
