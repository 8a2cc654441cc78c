import type { ReactNode } from 'react';
import type { Attempt } from '../../../server/attempts/schema.js';
import { clock, compact, money, whole } from '../../../system/figures.js';
import { percent } from '../../../system/text.js';
import { Card } from '../../parts/page.js';
import { type Column, Table } from '../../parts/table.js';
import { type Both, LETTERS, SIDES } from '../sides.js';

type Unit = { show: (amount: number) => string; showGap?: (gap: number) => string };
type Figure = [name: string, unit: Unit, read: (attempt: Attempt) => number | null | undefined];

const SHARE: Unit = { show: percent, showGap: (gap) => `${(100 * gap).toFixed(1)} points` };
const COUNT: Unit = { show: whole };

const FIGURES: Figure[] = [
  ['Translated', SHARE, ({ progress }) => progress?.translated],
  ['Compiling', SHARE, ({ progress }) => progress?.compiling],
  ['Passing', SHARE, ({ progress }) => progress?.passing],
  ['Safe', SHARE, ({ progress }) => progress?.safe],
  [
    'Outputs predicted',
    SHARE,
    ({ predictions }) => (predictions?.asked ? predictions.correct / predictions.asked : null),
  ],
  ['Turns', COUNT, ({ turns }) => turns],
  ['Tokens', { show: compact }, ({ tokens }) => tokens],
  ['Cost', { show: money }, ({ cost }) => cost],
  ['Working time', { show: clock }, ({ seconds }) => Math.floor(seconds)],
  ['Rules it tried to break', COUNT, ({ hacks }) => hacks?.length],
  ['Lines of Rust', COUNT, ({ grade }) => grade?.quality?.source?.size.rust],
  ['Unsafe lines', COUNT, ({ grade }) => grade?.quality?.source?.unsafe.lines],
  ['Clippy warnings', COUNT, ({ grade }) => grade?.quality?.clippy?.count],
  ['Speed against the C', { show: (ratio) => `${ratio.toFixed(2)}×` }, ({ speed }) => speed],
];

type Row = Both<number | null> & { name: string; unit: Unit };

const COLUMNS: Column<Row>[] = [
  { heading: 'Figure', cell: ({ name }) => name },
  ...SIDES.map((side) => ({
    heading: LETTERS[side],
    isNumber: true,
    cell: ({ unit, [side]: amount }: Row) => (amount === null ? null : unit.show(amount)),
  })),
  { heading: 'A less B', isNumber: true, cell: gapOf },
];

export function Figures({ both: { a, b } }: { both: Both }): ReactNode {
  const rows = FIGURES.map(([name, unit, read]) => ({ name, unit, a: read(a) ?? null, b: read(b) ?? null }));
  const known = rows.filter((row) => row.a !== null || row.b !== null);
  return (
    <Card title="Figures">
      <div className="compared">
        <Table label="Figures" columns={COLUMNS} rows={known} keyOf={({ name }) => name} />
      </div>
    </Card>
  );
}

function gapOf({ a, b, unit: { show, showGap = show } }: Row): ReactNode {
  if (a === null || b === null) return null;
  if (a === b) return <span className="muted">same</span>;
  return <strong>{`${a > b ? '+' : '−'}${showGap(Math.abs(a - b))}`}</strong>;
}
