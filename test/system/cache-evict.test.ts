import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cachedValue } from '../../system/cache.js';
import { cacheRoot, entryFor, listEntries } from '../../system/cache-entries.js';
import { clearCache } from '../../system/cache-evict.js';
import { sum } from '../../system/collections.js';
import { leaveFolders, newCache, startUser } from './cache-users.js';

const bytes = 250_000;
const range = (length) => Array.from({ length }, (_, index) => index);
const sizeOfCache = async () => sum((await listEntries(cacheRoot())).map((entry) => entry.bytes));

test('the least recently used entry goes first, and downloads never', async () => {
  newCache({ size: '1MB' });
  const paths = await leaveFolders({ kind: 'downloads', key: 0, bytes }, { key: 1, bytes }, { key: 2, bytes });
  for (const [index, path] of paths.entries()) utimesSync(path, index, index);
  await leaveFolders({ key: 1 });
  paths.push(...(await leaveFolders({ key: 3, bytes })));
  expect(paths.map((path) => existsSync(path))).toEqual([true, true, false, true]);
});

test('tiny values from several processes stay within the limit', async () => {
  newCache({ size: '200KB' });
  const keys = range(3).map((user) => range(40).map((index) => `${user} ${index}`));
  expect(await Promise.all(keys.map((keys) => startUser().ask('values', { keys })))).toEqual(keys);
  // What is written during another's eviction is left for the next write to see.
  await cachedValue('values', 'last', async () => 0);
  expect(await sizeOfCache()).toBeLessThanOrEqual(200_000);
  expect(await sizeOfCache()).toBeGreaterThan(0);
});

test('a job keeps what it holds above the limit, until it ends', async () => {
  newCache({ size: '1KB' });
  const user = startUser();
  const paths = [];
  for (const key of range(3)) paths.push((await user.ask('folder', { key, bytes })).path);
  expect(await startUser().ask('values', { keys: [1, 2] })).toEqual([1, 2]);
  expect(paths.filter((path) => existsSync(path))).toEqual(paths);

  await user.kill();
  await cachedValue('values', 3, async () => 3);
  expect(await sizeOfCache()).toBe(0);
});

test('a write under the limit does not scan, unless the tally is damaged', async () => {
  newCache({ size: '100KB' });
  await cachedValue('values', 1, async () => 1);
  const uncounted = entryFor('values', 'uncounted').path;
  writeFileSync(uncounted, Buffer.alloc(bytes));
  await cachedValue('values', 2, async () => 2);
  expect(existsSync(uncounted)).toBe(true);

  writeFileSync(join(cacheRoot(), 'tally'), '1 8192\n');
  await cachedValue('values', 3, async () => 3);
  expect(existsSync(uncounted)).toBe(false);
});

test('a lowered limit holds from the next write', async () => {
  newCache();
  const [path] = await leaveFolders({ key: 1, bytes });
  vi.stubEnv('TRANSLATE_EVAL_CACHE_SIZE', '100KB');
  await cachedValue('values', 1, async () => 1);
  expect(existsSync(path)).toBe(false);
});

test('a folder that is looked up during a clear is either kept or rebuilt', async () => {
  newCache();
  const requests = range(30).map((key) => ({ key }));
  const user = startUser();
  await leaveFolders(...requests);
  const lookUpAll = async () => {
    const replies = [];
    for (const request of requests) replies.push(await user.ask('folder', request));
    return replies;
  };
  const [replies] = await Promise.all([lookUpAll(), clearCache({})]);
  expect(await lookUpAll()).toEqual(replies.map((reply) => ({ ...reply, filled: false })));
});
