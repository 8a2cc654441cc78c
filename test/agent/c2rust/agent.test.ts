import { afterEach, expect, test, vi } from 'vitest';
import { c2rustAgent } from '../../../agent/c2rust/agent.js';
import { InputError } from '../../../system/errors.js';
import { folderWith } from '../../support/files.js';

afterEach(() => vi.unstubAllEnvs());

test('without c2rust, the error says how to install it', async () => {
  vi.stubEnv('PATH', folderWith());
  const error = await c2rustAgent().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/needs c2rust on the PATH.*\n.*cargo install --locked c2rust/);
});
