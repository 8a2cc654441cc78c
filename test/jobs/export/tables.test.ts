import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { TABLE_NAMES } from '../../../jobs/export/formats.js';
import { csvFile } from '../../../jobs/export/tables/csv.js';
import { packageRoot } from '../../../system/paths.js';
import { newCli } from '../../support/cli.js';
import { addRun, exported, linesIn, textsIn } from '../../support/export.js';
import { folderWith } from '../../support/files.js';
import { attempt, ERROR, settingsOf, spend } from '../../support/results.js';
import { HOSTILE, sampleCli } from '../../support/sample.js';
import { turn } from '../../support/store.js';

const bufferOf = (path) => new Uint8Array(readFileSync(path)).buffer;

const plain = (value) =>
  value instanceof Date ? value.toISOString() : typeof value === 'bigint' ? Number(value) : value;

const mapValues = (row, change) =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, change(value)]));

const readParquet = async (path) =>
  (await parquetReadObjects({ file: bufferOf(path) })).map((row) => mapValues(row, plain));

const readCsv = (path) =>
  parse(readFileSync(path), { columns: true, cast: (text, { quoting }) => (text === '' && !quoting ? null : text) });

test('the three formats have the same rows, of attempts in every state, and what is unknown is null', async () => {
  const cli = await sampleCli();
  await addRun(cli, 'rough', [
    attempt('down', 'c', spend(2 ** 40, 1), turn(null), ERROR),
    attempt('dropped', 'c', { type: 'cancel' }),
    attempt(settingsOf('slow', { temperature: -0.5 }), 'c', spend(2 ** 40)),
    { ...attempt({ agent: 'none' }, 'c'), events: [] },
  ]);
  const [jsonl, csv, parquet] = await Promise.all(
    ['jsonl', 'csv', 'parquet'].map((format) => exported(cli, 'tables', '--all', '--format', format)),
  );
  const tables = Object.fromEntries(TABLE_NAMES.map((name) => [name, linesIn(textsIn(jsonl)[`${name}.jsonl`])]));
  for (const [name, rows] of Object.entries(tables)) {
    expect(await readParquet(`${parquet}/${name}.parquet`)).toEqual(rows);
    const asCsv = (value) =>
      value === HOSTILE ? expect.stringMatching(/^'=1\+1/) : value === null ? null : `${value}`;
    expect(readCsv(`${csv}/${name}.csv`)).toEqual(rows.map((row) => mapValues(row, asCsv)));
  }

  const unknown = { solved: null, passing: null, hacks: null, cost: null, rust_lines: null };
  expect(tables.attempts).toMatchObject([
    { id: 'sample.1', model: 'careful', solved: true, turns: 5, tokens: 550, input_tokens: 500, cached_tokens: null },
    { id: 'sample.2', hacks: 1, hack_rules: 'process', unsafe_lines: 0, sandboxed: true },
    { id: 'sample.3', verdict: 'unsolved', solved: false, hacks: 0, hack_rules: '', provisional: false },
    { ...unknown, state: 'errored', error: 'down', turns: 2, tokens: null, input_tokens: null },
    { ...unknown, state: 'cancelled', verdict: null, seconds: null },
    { ...unknown, state: 'interrupted', temperature: -0.5, tokens: 2 ** 40 },
    { ...unknown, state: 'planned', model: null, entrant: 'none', started_at: null },
  ]);
  const of = (name, id) => tables[name].filter((row) => row.attempt === id);
  expect(of('turns', 'sample.1')[1]).toMatchObject({ turn: 2, step: 1, calls: 5, failed_calls: 1, output_tokens: 10 });
  expect(of('turns', 'sample.2')[1].text).toBe(HOSTILE);
  expect(of('grades', 'sample.1')).toMatchObject([
    { turns: 2, tokens: 220, provisional: true, passing: 1 / 7 },
    { turns: 3, tokens: 330, provisional: true, passing: 1 },
    { turns: 5, tokens: 550, provisional: false, verdict: 'solved' },
  ]);
  expect(of('probes', 'sample.3')).toMatchObject([
    { probe: 'zigzag', status: 'passed', failure: null },
    { probe: 'decode', status: 'failed', failure: 'mismatch' },
  ]);
  expect(of('functions', 'sample.3')[0]).toMatchObject({
    function: 'varint_decode',
    rust_file: 'src/varint.rs',
    passing: 0,
  });
});

test('empty tables and columns have the names and types that the manual gives', async () => {
  const cli = newCli();
  await addRun(cli, 'bare', [attempt({ agent: 'none' }, 'c')]);
  const [csv, parquet] = await Promise.all(
    ['csv', 'parquet'].map((format) => exported(cli, 'all', '--format', format)),
  );

  const sections = readFileSync(join(packageRoot, 'docs/export.md'), 'utf8').split(/^#+ /m);
  const listedUnder = (heading) =>
    [...sections.find((text) => text.startsWith(heading)).matchAll(/^\| `(\w+)` +\| (\w+) +\| \S/gm)].map((row) =>
      row.slice(1),
    );
  const types = { UTF8: 'text', INT64: 'count', DOUBLE: 'number', BOOLEAN: 'flag', TIMESTAMP_MILLIS: 'time' };
  for (const table of TABLE_NAMES) {
    const listed = [...listedUnder('Columns of every table'), ...listedUnder(`\`${table}\``)];
    if (table === 'attempts') listed[0][0] = 'id';
    const { schema, num_rows } = parquetMetadata(bufferOf(`${parquet}/${table}.parquet`));
    expect(schema.slice(1).map(({ name, type, converted_type }) => [name, types[converted_type ?? type]])).toEqual(
      listed,
    );
    expect(num_rows).toBe(table === 'attempts' ? 1n : 0n);
    expect(textsIn(csv)[`${table}.csv`].split('\r\n')[0]).toBe(listed.map(([name]) => name).join(','));
  }
});

test('a CSV cell is never a formula and never steers a terminal', () => {
  const formulas = [
    '=1',
    '+1',
    '-1',
    '@a',
    '\ta',
    '  =1',
    '\n=1',
    '\u00a0\u200b-1',
    '＝1',
    '\u3000＋1',
    '－1',
    '＠a',
    '﹦1',
  ];
  const cells = [
    ...formulas.map((text) => [text, `'${text}`]),
    ...['a=1', 'a;=1', 'a,"b"\n=1', '', ' é😀'].map((text) => [text, text]),
    ['\r=1', "'\ufffd=1"],
    ['\0=1', "'\ufffd=1"],
    ['a\r\nb\rc\u001b[2J\u009b\u202e\ud800', 'a\nb\ufffdc\ufffd[2J\ufffd\ufffd\ufffd'],
  ];
  const path = `${folderWith()}/cells.csv`;
  const headings = [
    { name: 'text', type: 'text' },
    { name: 'number', type: 'number' },
  ];
  csvFile(path, headings).add(cells.map(([text]) => ({ text, number: -1.5 })));
  expect(readCsv(path)).toEqual(cells.map(([, text]) => ({ text, number: '-1.5' })));
  expect(readFileSync(path, 'utf8')).toContain('\r\n"a;=1",-1.5\r\n');
});

test('any text survives JSONL and Parquet, also in more rows than are held at once', async () => {
  const cli = newCli();
  const odd = '\0\u001b\u009b\u2028\\ud800 \\\ud800 \udc00😀';
  const texts = [odd, ...['a', 'b', 'c'].map((letter) => letter.repeat(2_100_000))];
  await addRun(cli, 'odd', [attempt('m', 'c', ...texts.map((text) => turn(null, { text })))]);
  const [jsonl, parquet] = await Promise.all(
    ['t.jsonl', 't.parquet'].map((name) => exported(cli, name, '--table', 'turns')),
  );
  expect(parquetMetadata(bufferOf(parquet)).row_groups).toHaveLength(2);
  const written = readFileSync(jsonl, 'utf8');
  expect(written).not.toMatch(/[^\P{Cc}\n]|\u2028/u);
  for (const rows of [linesIn(written), await readParquet(parquet)]) {
    expect(rows.map(({ text }) => text)).toEqual(texts.with(0, odd.toWellFormed()));
  }
});
