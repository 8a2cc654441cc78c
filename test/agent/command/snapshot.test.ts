import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { snapshotter } from '../../../agent/command/snapshot.js';
import { Log } from '../../../agent/log.js';
import { folderWith } from '../../support/files.js';

test('only plain Rust files are taken, and no symbolic link is followed', async () => {
  const outside = folderWith({ 'private.rs': 'private' });
  const kept = { 'src/lib.rs': 'mod a;', 'src/a/mod.rs': '' };
  const folder = folderWith({ ...kept, 'src/latin.rs': Buffer.from([0xe9]), 'src/huge.rs': '', 'src/notes.txt': '' });
  truncateSync(join(folder, 'src/huge.rs'), 2 ** 33);
  symlinkSync(join(outside, 'private.rs'), join(folder, 'src/link.rs'));
  symlinkSync(outside, join(folder, 'src/linked'));
  await execa('mkfifo', [join(folder, 'src/fifo.rs')]);

  const log = new Log(async () => {});
  const snapshot = snapshotter(folder, log, (text) => text);
  expect((await snapshot()).sort()).toEqual([
    'src/fifo.rs is not a plain file',
    'src/huge.rs is too large',
    'src/latin.rs is not UTF-8',
    'src/link.rs is a symbolic link',
  ]);
  await snapshot();
  expect(log.events).toEqual([{ type: 'snapshot', files: kept }]);

  rmSync(join(folder, 'src'), { recursive: true });
  symlinkSync(outside, join(folder, 'src'));
  await snapshot();
  expect(log.crate).toEqual({});
});
