import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cachedFolder, cachedValue } from '../../system/cache.js';
import { cacheRoot } from '../../system/cache-entries.js';
import { clearCache } from '../../system/cache-evict.js';
import { lock, tryLock } from '../../system/cache-lock.js';
import { EvaluatorError } from '../../system/errors.js';
import { identity } from '../../system/liveness.js';
import { newCache, startUser } from './cache-users.js';

test('many processes on one key all get the same folder, also when it was damaged', async () => {
  newCache();
  const users = Array.from({ length: 6 }, startUser);
  const askAll = (key) => Promise.all(users.map((user) => user.ask('folder', { key, bytes: 100_000 })));
  for (let key = 0; key < 5; key++) {
    const first = await askAll(key);
    writeFileSync(join(first[0].path, 'maker'), 'damaged');
    const second = await askAll(key);
    for (const replies of [first, second]) {
      expect(new Set(replies.map(({ path, maker }) => `${path} ${maker}`)).size).toBe(1);
      expect(replies[0].maker).toMatch(/^\d+$/);
    }
  }
});

test('a draft outlasts sweeps while its process lives, and after kill -9 is swept and never used', async () => {
  newCache();
  const victim = startUser();
  const { draft } = await victim.ask('halfFill', { key: 'a' });
  await clearCache({});
  expect(existsSync(draft)).toBe(true);

  await victim.kill();
  expect(await startUser().ask('folder', { key: 'a' })).toMatchObject({ filled: true });
  expect(existsSync(draft)).toBe(false);
});

test('a lock keeps others out until its process is killed', async () => {
  newCache();
  const victim = startUser();
  await victim.ask('lock', { root: cacheRoot(), key: 'a' });
  expect(tryLock(cacheRoot(), 'a')).toBeUndefined();

  await victim.kill();
  (await lock(cacheRoot(), 'a'))[Symbol.dispose]();
  expect(readdirSync(join(cacheRoot(), 'locks'))).toEqual([]);
});

test('a reused process id is dead, and a process in another container is dead once it falls silent', async () => {
  newCache();
  const owners = [`${identity().machine}-${process.pid}-0`, `${'0'.repeat(16)}-1-1`, `${'0'.repeat(16)}-2-1`];
  for (const owner of owners) mkdirSync(join(cacheRoot(), 'owners', owner), { recursive: true });
  utimesSync(join(cacheRoot(), 'owners', owners[1]), 0, 0);
  await clearCache({});
  expect(readdirSync(join(cacheRoot(), 'owners'))).toEqual([owners[2]]);
});

test('a fill that fails passes on its own error, and leaves nothing', async () => {
  newCache();
  const error = new Error('clang failed');
  const fill = vi.fn().mockRejectedValueOnce(error);
  await expect(cachedFolder('things', 'a', fill)).rejects.toBe(error);
  expect(existsSync(fill.mock.calls[0][0])).toBe(false);
  const path = await cachedFolder('things', 'a', fill);
  expect(fill).toHaveBeenCalledTimes(2);
  expect(readdirSync(dirname(path))).toHaveLength(1);
});

test('a cache that cannot be written says which variable to set', async () => {
  vi.stubEnv('TRANSLATE_EVAL_CACHE', join(newCache({ files: { file: '' } }), 'file'));
  const error = await cachedValue('values', 1, async () => 1).catch((error) => error);
  expect(error).toBeInstanceOf(EvaluatorError);
  expect(error.message).toContain('Set TRANSLATE_EVAL_CACHE');
});
