import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { execa } from 'execa';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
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

test("a killed process's folder is removed by the next, and a live one's is not", async () => {
  const parent = folderWith();
  using live = scratchFolder(parent);
  const script = `(await import('${packageRoot}/dist/system/files.js')).scratchFolder('${parent}');`;
  const node = (code) => execa(process.execPath, ['--input-type=module', '-e', code], { reject: false });
  await node(`${script} process.kill(process.pid, 'SIGKILL')`);
  expect(readdirSync(parent)).toHaveLength(4);
  await node(script);
  expect(readdirSync(parent)).toEqual([basename(live.path), `${basename(live.path)}.owner`]);
});
