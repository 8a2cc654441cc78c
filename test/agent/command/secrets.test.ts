import { afterEach, expect, test, vi } from 'vitest';
import { readSecrets } from '../../../agent/command/secrets.js';

const KEY = 'gsk_0123456789abcdefghijklmn';

afterEach(() => vi.unstubAllEnvs());

test('a made-up key is hidden in the output, but the crate keeps the same word', () => {
  vi.stubEnv('LOCAL', 'placeholder').stubEnv('REAL', KEY);
  const { scrub, scrubCode } = readSecrets({ env: ['LOCAL', 'REAL'], command: 'true' });
  expect(scrub(`placeholder ${KEY}`)).toBe('[LOCAL] [REAL]');
  expect(scrubCode(`placeholder ${KEY}`)).toBe('placeholder [REAL]');
});

test.each([
  [{ env: [], command: `API_KEY=${KEY} agent` }, /seems to hold a key/],
  [{ env: [KEY], command: 'agent' }, /name alone/],
])('%j is refused, in words that do not repeat the key', (settings, message) => {
  expect(() => readSecrets(settings)).toThrow(message);
  expect(() => readSecrets(settings)).not.toThrow(KEY);
});

test('a line may name the variable that holds a key', () => {
  vi.stubEnv('API_TOKEN', KEY);
  const command = 'curl -H "Authorization: Bearer $API_TOKEN"';
  expect(readSecrets({ env: ['API_TOKEN'], command }).values).toEqual({ API_TOKEN: KEY });
});
