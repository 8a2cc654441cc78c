import { sum } from '../../system/collections.js';
import { shortenedApart } from './shorten.js';

export type Layout = {
  /** Columns that are aligned to the right. */
  right?: number[];
  /** Columns whose cells are cut short, the widest first, until the table is no wider than `width`. */
  shrink?: number[];
  width?: number;
};

const GAP = '  ';
const NARROWEST = 6;

/** Columns as wide as their widest cell. It would rather be too wide than show two different cells alike. */
export function table(rows: string[][], { right = [], shrink = [], width = Infinity }: Layout = {}): string {
  const whole = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] ?? ''));
  const columns = narrowed(whole.map(widthOf), shrink, width).map((room, column) => {
    const cells = shortenedApart(whole[column] ?? [], room);
    const widest = widthOf(cells);
    return cells.map((cell) => (right.includes(column) ? cell.padStart(widest) : cell.padEnd(widest)));
  });
  const lineOf = (row: number): string => columns.map((cells) => cells[row]).join(GAP);
  return rows.map((_, row) => lineOf(row).trimEnd()).join('\n');
}

function narrowed(wanted: number[], shrink: number[], width: number): number[] {
  const widths = [...wanted];
  const at = (column: number): number => widths[column] ?? 0;
  for (let excess = sum(widths) + GAP.length * (widths.length - 1) - width; excess > 0; excess--) {
    const [widest] = shrink.toSorted((a, b) => at(b) - at(a));
    if (widest === undefined || at(widest) <= NARROWEST) break;
    widths[widest] = at(widest) - 1;
  }
  return widths;
}

function widthOf(cells: string[]): number {
  return cells.reduce((most, { length }) => Math.max(most, length), 0);
}
