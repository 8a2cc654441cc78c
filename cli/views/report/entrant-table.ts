import type { Figure, Placed, Report } from '../../../jobs/report/schema.js';
import { nOf, notesOn, share } from '../../../jobs/report/wording/cells.js';
import { howApart, marked } from '../../../jobs/report/wording/entrants.js';
import { sum } from '../../../system/collections.js';
import type { Section } from './render.js';

export type Column<Row> = [title: string, figure: (row: Row) => Figure | undefined, show?: (figure: Figure) => string];

type Table = Required<Pick<Section, 'header' | 'rows' | 'notes'>>;

/** A row for each entrant. `n` is the figure whose n is shown. */
export function entrantTable<Row extends Placed>(
  rows: Row[],
  n: (row: Row) => Figure | undefined,
  columns: Column<Row>[],
): Table {
  const figuresOf = (row: Row): [string, string, Figure][] =>
    columns.map(([title, figure]) => [row.entrant, title, figure(row) as Figure]);
  return {
    header: ['entrant', 'n', ...columns.map(([title]) => title)],
    rows: rows.map((row) => [
      marked(row),
      nOf(n(row) as Figure),
      ...columns.map(([, figure, show = share]) => show(figure(row) as Figure)),
    ]),
    notes: notesOn(rows.flatMap(figuresOf)),
  };
}

/** Beside the scores, since they could have changed them. */
export function withErrored(table: Table, placed: Placed[], entrants: Report['entrants']): Table {
  const errored = placed.map(({ entrant }) => entrants.find(({ name }) => name === entrant)?.originals.errored ?? 0);
  if (sum(errored) === 0) return table;
  const rows = table.rows.map((row, index) => row.toSpliced(2, 0, String(errored[index])));
  return { ...table, header: table.header.toSpliced(2, 0, 'errored'), rows };
}

export function titled(title: string, table: Table, notes: Section['notes']): Section {
  return { title, ...table, notes: [...notes, ...table.notes] };
}

export function withRanks(title: string, table: Table, placed: Placed[], notes: Section['notes']): Section {
  const apart = placed.filter(({ rank }) => rank === null);
  const warning =
    '† Scored on other corpora, so not ranked and not comparable. --common keeps the corpora that all have.';
  return {
    ...titled(title, table, [...notes, ...(apart.length > 0 ? [warning, ...apart.map(howApart)] : [])]),
    header: ['#', ...table.header],
    rows: table.rows.map((row, index) => [String(placed[index]?.rank ?? ''), ...row]),
    labels: 2,
  };
}
