import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { folderWith } from '../support/files.js';

test('only the .rs files under src are taken', async () => {
  const taken = { 'src/lib.rs': 'mod a;', 'src/a/mod.rs': '' };
  const left = { 'Cargo.toml': '', 'build.rs': '', '.cargo/config.toml': '', 'src/table.bin': '' };
  expect(await readCandidate(folderWith({ ...taken, ...left }))).toEqual(taken);
});

test('a folder without a crate root, a link and a file that is not UTF-8 are each refused by name', async () => {
  await expect(readCandidate(folderWith())).rejects.toThrow('it has no src/lib.rs');
  await expect(readCandidate(folderWith({ 'src/lib.rs': Buffer.from([0xe9]) }))).rejects.toThrow(
    'src/lib.rs is not UTF-8',
  );
  const linked = folderWith({ 'src/lib.rs': '', 'outside.rs': '' });
  symlinkSync('../outside.rs', `${linked}/src/a.rs`);
  await expect(readCandidate(linked)).rejects.toThrow('src/a.rs is a symbolic link');
});
