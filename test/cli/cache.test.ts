import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from '../support/cli.js';
import { leaveFolders, newCache, startUser } from '../system/cache-users.js';

test('cache shows the folder, the size of each kind and the limit', async () => {
  const folder = newCache({ size: '500MB' });
  await leaveFolders({ kind: 'oracles', key: 1, bytes: 2e6 }, { kind: 'staged', key: 1 }, { kind: 'staged', key: 2 });
  const cli = newCli();
  const report = await cli.json('cache');
  expect(report).toMatchObject({ folder, limitBytes: 500e6, entries: 3, exitCode: 0 });
  expect(report.kinds.map(({ kind, entries }) => `${entries} ${kind}`)).toEqual(['1 oracles', '2 staged']);
  const { stdout } = await cli('cache');
  expect(stdout).toContain(`${folder} holds 2 MB. The limit is 500 MB.`);
  expect(stdout).toMatch(/oracles +1 +2 MB/);
});

test("clear spares what is in use, and a user's files even where they look like ours", async () => {
  const files = { 'notes.txt': 'mine', [`downloads/${'a'.repeat(32)}/paper.pdf`]: 'mine', 'locks/door': 'mine' };
  const folder = newCache({ files });
  const [idle, download, held] = await leaveFolders({ key: 1 }, { kind: 'downloads', key: 2 }, { key: 3 });
  const user = startUser();
  await user.ask('folder', { key: 3 });
  const cli = newCli();
  const left = () => [idle, download, held].filter((path) => existsSync(path));

  const cleared = await cli.json('cache', 'clear', '--keep-downloads');
  expect(cleared).toMatchObject({ removed: { entries: 1 }, inUse: { entries: 1 }, exitCode: 0 });
  expect(left()).toEqual([download, held]);

  await user.kill();
  expect((await cli('cache', 'clear')).stdout).toMatch(/^Removed [\d.]+ KB from/);
  expect(left()).toEqual([]);
  for (const path of Object.keys(files)) expect(readFileSync(join(folder, path), 'utf8')).toBe('mine');
});

test('clearing a cache that was never used makes nothing', async () => {
  const folder = newCache();
  expect(await newCli().json('cache', 'clear')).toMatchObject({ removed: { entries: 0 }, exitCode: 0 });
  expect(readdirSync(folder)).toEqual([]);
});

test('a bad limit is bad input', async () => {
  newCache({ size: 'lots' });
  const { error, exitCode } = await newCli().json('cache');
  expect(error).toContain('TRANSLATE_EVAL_CACHE_SIZE is "lots"');
  expect(exitCode).toBe(2);
});
