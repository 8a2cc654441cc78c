// @module-tag long
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkSanitizers } from '../../../graders/oracle/canary.js';
import { findToolchain } from '../../../system/toolchain.js';
import { folderWith } from '../../support/files.js';

test('sanitizers that report nothing are our fault, and stop the grading', async () => {
  const real = await findToolchain();
  const folder = folderWith({ clang: `#!/bin/sh\nexec ${real.clang} "$@" -fno-sanitize=shift-exponent\n` });
  chmodSync(`${folder}/clang`, 0o755);
  const versions = { ...real.versions, clang: 'a blind clang' };
  const blind = { ...real, clang: `${folder}/clang`, folders: [...real.folders, folder], versions };
  await expect(checkSanitizers(blind)).rejects.toMatchObject({
    name: 'EvaluatorError',
    message: expect.stringContaining('should have reported invalid-shift-exponent'),
  });
});
