import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { newCli } from '../support/cli.js';
import { addRun } from '../support/export.js';
import { folderWith } from '../support/files.js';
import { attempt, ERROR } from '../support/results.js';

const cli = newCli();
const out = (name) => join(folderWith(), name);

beforeAll(async () => {
  await addRun(cli, 'early', [attempt('m', 'a', ERROR), attempt('n', 'a'), attempt('m', 'b')]);
  await addRun(cli, 'later', [attempt('m', 'a')]);
});

test("an attempt's whole id needs no run", async () => {
  expect((await cli.json('status', '--attempt', 'early.2')).attempts).toMatchObject([{ id: 'early.2' }]);
  expect(await cli.json('cancel', '--attempt', 'early.2')).toMatchObject({ run: 'early', cancelled: ['early.2'] });
  expect((await cli('export', '--attempt', 'early.2', '--out', out('a.csv'))).stdout).toContain('of 1 attempt');
  expect((await cli('regrade', '--attempt', 'early.2')).stderr).toContain('resume early');
  expect((await cli('status', 'later', '--attempt', 'early.2')).stderr).toContain('later has no attempt');
});

test('an id in the place of a run is told apart', async () => {
  expect(await cli('status', 'early.1')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--attempt early.1'),
  });
});

test('where one is needed and several are meant, just those are listed', async () => {
  const { stderr } = await cli('export', 'early', '--attempt', 'm', '--out', out('crate'));
  expect(stderr).toMatch(/2 attempts of m.*\n {2}early.1 \(m on a\): error\w*\n {2}early.3 \(m on b\): \w+$/);
});

test('a name that looks like a file does not become a cargo project', async () => {
  expect((await cli('export', '--out', out('one.json'))).stderr).toContain('Give --format');
});
