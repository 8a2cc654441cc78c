import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cachedValue } from '../../system/cache.js';
import { cacheLimit, sizeText } from '../../system/cache-limit.js';
import { InputError } from '../../system/errors.js';
import { holds } from '../support/properties.js';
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

test('a size is read back as it is shown, to the digit that is shown', () => {
  newCache();
  return holds(fc.nat(9999), fc.nat(11), (digits, zeros) => {
    const bytes = digits * 10 ** zeros;
    vi.stubEnv('TRANSLATE_EVAL_CACHE_SIZE', sizeText(bytes));
    expect(Math.abs(cacheLimit() - bytes)).toBeLessThanOrEqual(bytes / 20);
  });
});
