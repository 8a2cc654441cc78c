import { readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { asNewFile, asNewFolder } from '../../../jobs/export/destination.js';
import { textsIn } from '../../support/export.js';
import { folderWith } from '../../support/files.js';

const fill = (folder) => writeFileSync(`${folder}/a`, 'ours');

test('nothing is overwritten, not even what comes while the export is written', async () => {
  const root = folderWith({ file: 'theirs', 'full/a': 'theirs' });
  symlinkSync(`${root}/nowhere`, `${root}/link`);
  for (const name of ['file', 'full', 'link']) {
    await expect(asNewFile(`${root}/${name}`, expect.unreachable)).rejects.toThrow('exists already');
    await expect(asNewFolder(`${root}/${name}`, expect.unreachable)).rejects.toThrow('not an empty folder');
  }
  await expect(asNewFile(`${root}/file/x`, expect.unreachable)).rejects.toThrow('a part of that path is a file');

  const [late, empty] = [`${folderWith()}/late`, folderWith()];
  const racing = (theirs, write) => (path) => [write(path), writeFileSync(theirs, 'theirs')];
  await expect(
    asNewFile(
      late,
      racing(late, (path) => writeFileSync(path, 'ours')),
    ),
  ).rejects.toThrow('exists already');
  await expect(asNewFolder(empty, racing(`${empty}/a`, fill))).rejects.toThrow('not an empty folder');
  expect([textsIn(dirname(late)), textsIn(empty)]).toEqual([{ late: 'theirs' }, { a: 'theirs' }]);
});

test('a failure leaves nothing, and an empty folder is filled where it stands', async () => {
  const root = folderWith();
  const fail = (folder) => [fill(folder), expect.unreachable('the disk is full')];
  for (const out of [root, `${root}/new`]) await expect(asNewFolder(out, fail)).rejects.toThrow('the disk is full');
  expect(readdirSync(root)).toEqual([]);

  const { ino } = statSync(root);
  await asNewFolder(root, fill);
  expect([readdirSync(root), statSync(root).ino]).toEqual([['a'], ino]);
});
