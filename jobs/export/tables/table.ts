import type { Logged } from '../../../store/logged.js';

/** A count is a whole number, and a time is ISO 8601 in UTC. */
type Values = { text: string; count: number; number: number; flag: boolean; time: string };

export type ColumnType = keyof Values;

/** By name and in order: each column's type, and how it is read from what a row stands for. */
export type Columns<Source> = Record<
  string,
  { [Type in ColumnType]: [Type, (source: Source) => Values[Type] | null | undefined] }[ColumnType]
>;

export type Heading = { name: string; type: ColumnType };

/** What is unknown is null. */
export type Row = Record<string, Values[ColumnType] | null>;

export type Table = { headings: Heading[]; rowsOf: (attempt: Logged) => Row[] };

/** A file of one format, which is valid once it is finished, with or without rows. */
export type TableFile = { add: (rows: Row[]) => void; finish: () => void };

export function tableOf<Source>(sourcesOf: (attempt: Logged) => Source[], columns: Columns<Source>): Table {
  const entries = Object.entries(columns);
  const rowOf = (source: Source): Row =>
    Object.fromEntries(entries.map(([name, [, read]]) => [name, read(source) ?? null]));
  return {
    headings: entries.map(([name, [type]]) => ({ name, type })),
    rowsOf: (attempt) => sourcesOf(attempt).map(rowOf),
  };
}
