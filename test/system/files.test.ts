import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../system/files.js';
import { folderWith } from '../support/files.js';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['absent', 'it does not exist'],
  ['file', 'it is not a folder'],
])('a TMPDIR named %s is refused because %s', (name, cause) => {
  vi.stubEnv('TMPDIR', `${folderWith({ file: '' })}/${name}`);
  expect(() => scratchFolder()).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(`${name}: ${cause}. Set TMPDIR`) }),
  );
});
