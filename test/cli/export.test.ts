import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { fillStore } from '../../scripts/bench/fill-store.js';
import { newCli } from '../support/cli.js';
import { addRun, exported, linesIn } from '../support/export.js';
import { folderWith } from '../support/files.js';
import { attempt } from '../support/results.js';

test('a run, all runs and some attempts can be chosen, and a wrong call says what to do and writes nothing', async () => {
  const cli = newCli();
  const folder = folderWith();
  const refusal = async (out, ...args) => {
    const { exitCode, stderr } = await cli('export', '--out', `${folder}/${out}`, ...args);
    expect(exitCode).toBe(2);
    return stderr;
  };
  expect(await refusal('a.csv', '--all')).toContain('no run to export');
  expect(existsSync(`${cli.home}/results.sqlite`)).toBe(false);

  await addRun(cli, 'old', [attempt('a', 'c'), attempt('b', 'c')]);
  await addRun(cli, 'new', [attempt('a', 'c')]);
  const idsOf = async (...args) =>
    linesIn(readFileSync(await exported(cli, 'a.jsonl', ...args), 'utf8')).map(({ id }) => id);
  expect(await idsOf()).toEqual(['new.1']);
  expect(await idsOf('old')).toEqual(['old.1', 'old.2']);
  expect(await idsOf('--all', '--attempt', 'a')).toEqual(['old.1', 'new.1']);

  expect(await refusal('a.csv', 'old', '--all')).toContain('either');
  expect(await refusal('a.csv', '--format', 'parquet')).toContain('named as csv');
  expect(await refusal('a', '--table', 'turns')).toContain('--table needs --format');
  expect(await refusal('a', '--all')).toContain('is of one attempt');
  expect(await refusal('a.json', 'old', '--format', 'atif')).toContain('with --attempt:\n  old.1 (a on c)');
  expect(await refusal('a.csv', '--all', '--attempt', 'z')).toContain('No run has an attempt "z"');
  expect(await refusal('a')).toContain('no Rust yet');
  expect(readdirSync(folder)).toEqual([]);
});

test('Ctrl-C leaves nothing', async () => {
  const [cli, folder] = [newCli(), folderWith()];
  await fillStore(`${cli.home}/results.sqlite`, 1000);
  const exporting = cli('export', '--format', 'atif', '--out', `${folder}/out`);
  const hasBegun = () => expect(readdirSync(folder, { recursive: true }).join()).toContain('large.1.json');
  await vi.waitFor(hasBegun, { timeout: 60_000, interval: 5 });
  exporting.kill('SIGINT');
  expect((await exporting).exitCode).toBe(130);
  expect(readdirSync(folder)).toEqual([]);
});
