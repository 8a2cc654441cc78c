import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { folderWith } from '../support/files.js';
import { SAVINGS } from '../support/savings.js';

test('only the .rs files under src are taken', async () => {
  const taken = { 'src/lib.rs': 'mod a;', 'src/a/mod.rs': '' };
  const left = { 'Cargo.toml': '', 'build.rs': '', '.cargo/config.toml': '', 'src/table.bin': '' };
  expect(await readCandidate(folderWith({ ...taken, ...left }))).toEqual(taken);
});

test('a folder without a crate root, a link and a file that is not UTF-8 are each refused by name', async () => {
  await expect(readCandidate(folderWith())).rejects.toThrow('it has no src/lib.rs');
  await expect(readCandidate(folderWith({ 'src/lib.rs': Buffer.from('\n// é', 'latin1') }))).rejects.toThrow(
    'src/lib.rs:2: this is not UTF-8',
  );
  const linked = folderWith({ 'src/lib.rs': '', 'outside.rs': '' });
  symlinkSync('../outside.rs', `${linked}/src/a.rs`);
  await expect(readCandidate(linked)).rejects.toThrow('src/a.rs is a symbolic link');
});

test.each(SAVINGS)('Rust that was saved with %s is the same candidate', async (_, save) => {
  const source = '// Café\nconst A: &str = "a\nb";\n';
  expect(await readCandidate(folderWith({ 'src/lib.rs': save(source) }))).toEqual({ 'src/lib.rs': source });
});

test('a lone CR among other line breaks stays in its comment, as it does for rustc', async () => {
  const crate = { 'src/lib.rs': '// a\rb\n' };
  expect(await readCandidate(folderWith(crate))).toEqual(crate);
});

test('a crate of too many files is refused', async () => {
  const files = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`src/m${index}.rs`, '']));
  await expect(readCandidate(folderWith({ ...files, 'src/lib.rs': '' }))).rejects.toThrow('at most 1000 files');
});
