import { execa } from 'execa';
import { expect, test } from 'vitest';
import { isError, parseDiagnostics } from '../../../graders/build/diagnostics.js';
import { salvage } from '../../../graders/build/salvage.js';
import { findToolchain } from '../../../system/toolchain.js';
import { folderWith } from '../../support/files.js';

const { rustc } = await findToolchain({ sandbox: false });

async function errorsIn(candidate) {
  const args = ['src/lib.rs', '--edition=2024', '--crate-type=lib', '--emit=metadata', '--error-format=json'];
  const { stderr } = await execa(rustc, args, { cwd: folderWith(candidate), reject: false, lines: true });
  const asCargo = stderr.map((line) => `{"reason":"compiler-message","package_id":"","message":${line}}`);
  return parseDiagnostics(asCargo.join('\n')).filter(isError);
}

/** Salvages a file until rustc accepts it. */
async function salvaged(source) {
  let candidate = { 'src/lib.rs': source };
  const lost = [];
  for (let round = 0; round < 10; round++) {
    const errors = await errorsIn(candidate);
    if (errors.length === 0) return { lost, source: candidate['src/lib.rs'] };
    const next = salvage(candidate, errors);
    if (!next) break;
    candidate = next.candidate;
    lost.push(...next.losses.map(({ what }) => what));
  }
  throw new Error(`Salvage ended with:\n${candidate['src/lib.rs']}`);
}

const GOOD = 'pub fn good(x: u8) -> u8 {\n    x / 2\n}\n';
const METHOD = 'pub struct S;\nimpl S {\n    pub fn kept() -> u8 {\n        7\n    }\n';
const RAW = `pub fn odd(raw: Vec<u8>) -> usize {
    let (s, t, u) = (r"\\", "(", r#"" }"#); /* /* ] */ [ */
    s.len() + t.len() + u.len() + ['{', '\\'', '"'].len() + Vec::len(&raw)
}
`;

test.each([
  '#![deny(warnings)]',
  '#![forbid(unused)]',
  '#![cfg_attr(not(test), deny(warnings))]',
  '# [ deny (unused_variables) ]',
])('an unused variable under %s costs nothing', async (attribute) => {
  const { lost, source } = await salvaged(`${attribute}\npub fn f() -> u8 { let spare = 1; 2 }`);
  expect(lost).toEqual([]);
  expect(source).toContain('{ let spare = 1; 2 }');
});

test('only attributes are relaxed, and a real error beside them is still cut', async () => {
  const honest = 'pub fn deny() -> &\'static str { "#[deny(x)]" }';
  const { lost, source } = await salvaged(`#![deny(warnings)]\n${honest}\npub fn bad() { nope }`);
  expect(lost).toEqual(['the body of bad']);
  expect(source).toContain(honest);
});

test.each([
  ['a body', 'pub fn cut(x: u8) -> u8 {\n    if x > 1 {\n    x\n', ['the body of cut']],
  ['a string', 'pub fn cut() {\n    let s = "a } b', ['the body of cut']],
  ['a raw string', 'pub fn cut() {\n    let s = r#"a " }', ['the body of cut']],
  ['a line comment', 'pub fn cut() {\n    // First', ['the body of cut']],
  ['a block comment', '/* Next', []],
  ['the parameters', '/// Doc.\n#[inline]\npub fn cut(x: u', ['pub fn cut(x: u']],
  ['a table', 'pub const T: [u8; 3] = [\n    1, 2', ['pub const T: [u8']],
  ['a struct', 'pub struct T {\n    a: u8,', ['pub struct T']],
  ['a method', `${METHOD}    pub fn cut() {\n        f(1,`, ['the body of cut']],
  ["a method's parameters", `${METHOD}    pub fn cut(&self, `, ['pub fn cut(&self,']],
  ['an impl in a module', `pub mod m {\n${METHOD}`, []],
])('a file cut off in %s loses only what is unfinished', async (_, tail, expected) => {
  const { lost, source } = await salvaged(GOOD + tail);
  expect(lost).toEqual(expected);
  expect(source).toContain(GOOD);
  expect(source.includes(METHOD)).toBe(tail.includes(METHOD));
});

test.each([
  ['a type error', 'pub fn bad() -> u8 {\n    nope\n}\n'],
  ['a missing semicolon', 'pub fn bad() -> u8 {\n    let b = 1\n    b\n}\n'],
  ['a missing inner brace', 'pub fn bad() {\n    if true {\n}\n'],
  ['a missing last brace', 'pub fn bad() {\n    let _ = 1;\n\n'],
  ['a brace too many', 'pub fn bad() {\n    if true {}\n    }\n    let _ = 1;\n}\n'],
  ['a stray parenthesis on one line', 'pub fn bad() -> u8 { (1)) }\n'],
  ['a missing brace in a method', `${METHOD}    pub fn bad() {\n        if true {\n    }\n}\n`],
])('%s costs no neighbour with odd literals or a variable named raw', async (_, bad) => {
  const { lost, source } = await salvaged(RAW + bad + GOOD);
  expect(lost).toEqual(['the body of bad']);
  expect(source).toContain(RAW);
  expect(source).toContain(GOOD);
});
