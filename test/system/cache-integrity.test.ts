import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cachedFolder, cachedValue } from '../../system/cache.js';
import { entryFor } from '../../system/cache-entries.js';
import { readSealed, seal } from '../../system/cache-integrity.js';
import { readFiles } from '../../system/files.js';
import { newCache } from './cache-users.js';

const PROGRAM = '#!/bin/sh\necho right\n';

const FILE_DAMAGE = {
  truncated: (file) => fs.truncateSync(file, fs.statSync(file).size - 1),
  emptied: (file) => fs.truncateSync(file),
  deleted: (file) => fs.rmSync(file),
  'changed in one bit, with its size and mtime kept': (file) => {
    const [bytes, { atime, mtime }] = [fs.readFileSync(file), fs.statSync(file)];
    bytes[bytes.length - 2] ^= 1;
    fs.writeFileSync(file, bytes);
    fs.utimesSync(file, atime, mtime);
  },
  'replaced by a folder': (file) => {
    fs.rmSync(file);
    fs.mkdirSync(join(file, 'inner'), { recursive: true });
  },
};

const damageTo = (name, path) =>
  Object.entries(FILE_DAMAGE).map(([how, damage]) => [`${name} is ${how}`, (folder) => damage(join(folder, path))]);

const FOLDER_DAMAGE = Object.entries({
  ...Object.fromEntries([...damageTo('a file', 'bin/program'), ...damageTo('its record', '.cache-record')]),
  'a file loses its execute bit': (folder) => fs.chmodSync(join(folder, 'bin/program'), 0o644),
  'a subfolder loses its permissions': (folder) => fs.chmodSync(join(folder, 'bin'), 0),
  'a file is added': (folder) => fs.writeFileSync(join(folder, 'stray.c'), ''),
  'a file takes its place': (folder) => {
    fs.rmSync(folder, { recursive: true });
    fs.writeFileSync(folder, '');
  },
});

function newFolder() {
  newCache();
  const fill = vi.fn(async (folder) => {
    fs.mkdirSync(join(folder, 'bin'));
    fs.writeFileSync(join(folder, 'bin/program'), PROGRAM, { mode: 0o755 });
  });
  return { fill, lookUp: () => cachedFolder('things', 'a', fill) };
}

test.each(FOLDER_DAMAGE)('a folder is rebuilt, once, when %s', async (_, damage) => {
  const { fill, lookUp } = newFolder();
  const folder = await lookUp();
  damage(folder);
  expect([await lookUp(), await lookUp()]).toEqual([folder, folder]);
  expect(fill).toHaveBeenCalledTimes(2);
  expect(await readFiles(folder, ['**'])).toEqual({ 'bin/program': Buffer.from(PROGRAM) });
  expect(fs.statSync(join(folder, 'bin/program')).mode & 0o100).toBe(0o100);
});

test.each(Object.entries(FILE_DAMAGE))('a value is computed again, once, when it is %s', async (_, damage) => {
  newCache();
  const compute = vi.fn(async () => [1234]);
  const lookUp = () => cachedValue('values', 'a', compute);
  await lookUp();
  damage(entryFor('values', 'a').path);
  expect([await lookUp(), await lookUp()]).toEqual([[1234], [1234]]);
  expect(compute).toHaveBeenCalledTimes(2);
});

test("one key's value does not pass for another's", async () => {
  newCache();
  await cachedValue('values', 'a', async () => 'a');
  fs.copyFileSync(entryFor('values', 'a').path, entryFor('values', 'b').path);
  expect(await cachedValue('values', 'b', async () => 'b')).toBe('b');
});

test('a file that was written again with the same content is no damage', async () => {
  const { fill, lookUp } = newFolder();
  fs.writeFileSync(join(await lookUp(), 'bin/program'), PROGRAM);
  await lookUp();
  expect(fill).toHaveBeenCalledTimes(1);
});

test.each([
  { when: 'are not read on the usual path', fills: 1 },
  { when: 'are read after a reboot, which may have been a power loss', boot: 'an earlier boot', fills: 2 },
  { when: 'are read after a day', hoursLater: 25, fills: 2 },
])('files with unchanged stamps $when', async ({ boot, hoursLater = 0, fills }) => {
  const { fill, lookUp } = newFolder();
  const folder = await lookUp();
  // Content cannot be changed under its stamp from here, so the recorded hash is changed instead.
  const [entry, file] = [entryFor('things', 'a'), join(folder, '.cache-record')];
  const record = JSON.parse(readSealed(entry, file).toString());
  record.parts.find(({ path }) => path === 'bin/program').hash = 'of other content';
  record.boot = boot ?? record.boot;
  do fs.writeFileSync(file, seal(entry, Buffer.from(JSON.stringify(record))));
  while (fs.statSync(file).ctimeMs <= fs.statSync(join(folder, 'bin/program')).ctimeMs);
  vi.setSystemTime(Date.now() + hoursLater * 3_600_000);
  onTestFinished(() => vi.useRealTimers());

  await lookUp();
  expect(fill).toHaveBeenCalledTimes(fills);
});
