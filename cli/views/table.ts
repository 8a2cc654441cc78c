export type Layout = {
  /** Columns that are aligned to the right. */
  right?: number[];
  /** Columns whose cells are cut short, the widest first, until the table is no wider than `width`. */
  shrink?: number[];
  width?: number;
};

const GAP = '  ';
const NARROWEST = 6;

/** Columns as wide as their widest cell. */
export function table(rows: string[][], { right = [], shrink = [], width = Infinity }: Layout = {}): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const widthOf = (column: number): number => widths[column] ?? 0;
  for (
    let excess = widths.reduce((total, each) => total + GAP.length + each, -GAP.length) - width;
    excess > 0;
    excess--
  ) {
    const [widest] = shrink.toSorted((a, b) => widthOf(b) - widthOf(a));
    if (widest === undefined || widthOf(widest) <= NARROWEST) break;
    widths[widest] = widthOf(widest) - 1;
  }
  const pad = (cell: string, column: number): string =>
    right.includes(column) ? cell.padStart(widthOf(column)) : shortened(cell, widthOf(column)).padEnd(widthOf(column));
  return rows.map((row) => row.map(pad).join(GAP).trimEnd()).join('\n');
}

/** Cut in the middle, since the names of models differ at both ends. */
function shortened(cell: string, width: number): string {
  if (cell.length <= width) return cell;
  const head = Math.ceil((width - 1) / 2);
  return `${cell.slice(0, head)}…${cell.slice(cell.length - (width - 1 - head))}`;
}
