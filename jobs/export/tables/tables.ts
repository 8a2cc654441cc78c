import { join } from 'node:path';
import type { Logged } from '../../../store/logged.js';
import { TABLE_NAMES, type TableFormat, type TableName } from '../formats.js';
import { ATTEMPTS } from './attempts.js';
import { csvFile } from './csv.js';
import { FUNCTIONS } from './functions.js';
import { GRADES } from './grades.js';
import { jsonlFile } from './jsonl.js';
import { parquetFile } from './parquet.js';
import { PROBES } from './probes.js';
import type { Heading, Row, Table, TableFile } from './table.js';
import { TURNS } from './turns.js';

const TABLES: Record<TableName, Table> = {
  attempts: ATTEMPTS,
  turns: TURNS,
  grades: GRADES,
  probes: PROBES,
  functions: FUNCTIONS,
};

const FILES: Record<TableFormat, (path: string, headings: Heading[]) => TableFile> = {
  jsonl: jsonlFile,
  csv: csvFile,
  parquet: parquetFile,
};

/** Roughly in bytes: how much of a table is held before it is written. */
const BATCH = 4_000_000;
const CELL = 32;

type Attempts = AsyncIterable<Logged>;

export function writeTables(attempts: Attempts, format: TableFormat, folder: string): Promise<void> {
  const writers = TABLE_NAMES.map((name) => writerOf(TABLES[name], format, join(folder, `${name}.${format}`)));
  return fill(writers, attempts);
}

export function writeTable(attempts: Attempts, format: TableFormat, name: TableName, path: string): Promise<void> {
  return fill([writerOf(TABLES[name], format, path)], attempts);
}

type Writer = { add: (attempt: Logged) => void; finish: () => void };

/** In one pass, so that the tables agree with each other while a run goes on. */
async function fill(writers: Writer[], attempts: Attempts): Promise<void> {
  for await (const attempt of attempts) for (const writer of writers) writer.add(attempt);
  for (const writer of writers) writer.finish();
}

function writerOf({ headings, rowsOf }: Table, format: TableFormat, path: string): Writer {
  const file = FILES[format](path, headings);
  let [batch, size]: [Row[], number] = [[], 0];
  const flush = (): void => {
    if (batch.length > 0) file.add(batch);
    [batch, size] = [[], 0];
  };
  return {
    add(attempt) {
      for (const row of rowsOf(attempt)) {
        batch.push(row);
        for (const value of Object.values(row)) size += CELL + (typeof value === 'string' ? value.length : 0);
        if (size >= BATCH) flush();
      }
    },
    finish() {
      flush();
      file.finish();
    },
  };
}
