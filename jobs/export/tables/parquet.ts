import { type ColumnSource, fileWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import type { ColumnType, Heading, Row, TableFile } from './table.js';

const TYPES = { text: 'STRING', count: 'INT64', number: 'DOUBLE', flag: 'BOOLEAN', time: 'TIMESTAMP' } as const;

/** Each call of `add` makes one row group. */
export function parquetFile(path: string, headings: Heading[]): TableFile {
  const columnsOf = (rows: Row[]): ColumnSource[] =>
    headings.map(({ name, type }) => ({ name, type: TYPES[type], data: rows.map((row) => stored(row[name], type)) }));
  const schema = schemaFromColumnData({ columnData: columnsOf([]) });
  const file = new ParquetWriter({ writer: fileWriter(path), schema });
  return {
    add: (rows) => file.write({ columnData: columnsOf(rows), rowGroupSize: rows.length }),
    finish: () => file.finish(),
  };
}

function stored(value: Row[string] | undefined, type: ColumnType): unknown {
  if (value === null || value === undefined) return null;
  if (type === 'count') return BigInt(value);
  return type === 'time' ? new Date(String(value)) : value;
}
