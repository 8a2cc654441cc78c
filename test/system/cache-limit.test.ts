import { expect, test } from 'vitest';
import { cachedValue } from '../../system/cache.js';
import { cacheLimit } from '../../system/cache-limit.js';
import { InputError } from '../../system/errors.js';
import { newCache } from './cache-users.js';

test.each([
  ['', 10e9],
  ['500MB', 500e6],
  ['1.5 gb', 1.5e9],
  ['0B', 0],
])('a limit of "%s" is %d bytes', (size, bytes) => {
  newCache({ size });
  expect(cacheLimit()).toBe(bytes);
});

test.each(['500', 'lots', '-1GB', '1e3MB', '10GBs'])('a limit of "%s" is bad input', async (size) => {
  newCache({ size });
  await expect(cachedValue('values', 1, async () => 1)).rejects.toThrow(InputError);
});
