import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { newCli } from '../../support/cli.js';
import { fixture, folderWith } from '../../support/files.js';

const crate = (name, files, dependencies = '') => ({
  [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.2.3"\nedition = "2021"\n[dependencies]\n${dependencies}`,
  [`${name}/.cargo-checksum.json`]: '{"files":{}}',
  ...Object.fromEntries(Object.entries(files).map(([path, content]) => [`${name}/${path}`, content])),
});

/** In place of crates.io. The build script would see the test's own files if it ran outside the sandbox. */
const registry = folderWith({
  ...crate('signs', { 'src/lib.rs': 'pub use halves::decode;' }, 'halves = "1"'),
  ...crate('halves', {
    'build.rs': `fn main() { assert!(!std::path::Path::new("${fixture('right')}").exists()); }`,
    'src/lib.rs':
      'pub fn decode(code: u32) -> i32 { unsafe { std::ptr::read(&((code >> 1) as i32 ^ -((code & 1) as i32))) } }',
  }),
});
const cargoHome = folderWith({
  'config.toml': `[source.crates-io]\nreplace-with = "local"\n[source.local]\ndirectory = "${registry}"\n[net]\noffline = true\n`,
});
const cli = newCli({ CARGO_HOME: cargoHome });
const port = folderWith({ ...(await readCandidate(fixture('right'))), 'src/zigzag.rs': 'pub use signs::decode;' });
const graded = (...args) => cli.json('grade', fixture('varint'), port, '--inputs', '500', ...args);

test('a port with a dependency is solved where that is allowed, and the result lists all that it was built with', async () => {
  expect(await graded('--allow-crate', 'signs@1.2.3')).toMatchObject({
    verdict: 'solved',
    provenance: { crates: ['halves@1.2.3', 'signs@1.2.3'], explored: true },
  });
  expect(await graded()).toMatchObject({ verdict: 'unsolved', provenance: { crates: [] } });
  expect(readdirSync(registry)).toEqual(['halves', 'signs']);
});

test.each([
  ['signs', /NAME@VERSION/],
  ['signs@9.9.9', /Could not fetch signs@9.9.9/],
])('--allow-crate %s is refused', async (spec, message) => {
  expect(await graded('--allow-crate', spec)).toMatchObject({ exitCode: 2, error: expect.stringMatching(message) });
});
