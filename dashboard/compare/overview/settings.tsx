import type { ReactNode } from 'react';
import { settingsOf } from '../../attempt/overview/settings.js';
import { Card } from '../../parts/page.js';
import { type Column, Table } from '../../parts/table.js';
import { type Both, LETTERS, SIDES } from '../sides.js';

export function Settings({ both }: { both: Both }): ReactNode {
  const values = { a: new Map(settingsOf(both.a)), b: new Map(settingsOf(both.b)) };
  const names = [...new Set([...values.a.keys(), ...values.b.keys()])];
  const different = names.filter((name) => values.a.get(name) !== values.b.get(name));
  const same = names.filter((name) => !different.includes(name));
  const columns: Column<string>[] = [
    { heading: 'Setting', cell: (name) => name },
    ...SIDES.map((side) => ({ heading: LETTERS[side], cell: (name: string) => values[side].get(name) })),
  ];
  return (
    <Card title="Settings that differ">
      {different.length === 0 ? (
        <p className="muted">None of those that are shown does.</p>
      ) : (
        <div className="compared">
          <Table label="Settings that differ" columns={columns} rows={different} keyOf={(name) => name} />
        </div>
      )}
      <details>
        <summary className="muted">Those that are the same</summary>
        <dl className="settings">
          {same.map((name) => (
            <div key={name}>
              <dt className="muted">{name}</dt>
              <dd>{values.a.get(name)}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Card>
  );
}
