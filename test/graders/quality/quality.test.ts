import { expect, test } from 'vitest';
import { loadCorpus } from '../../../corpora/corpus.js';
import { buildRuntime } from '../../../graders/build/runtime.js';
import { describeQuality } from '../../../graders/quality/describe.js';
import { runOwnTests } from '../../../graders/quality/own-tests.js';
import { measureQuality } from '../../../graders/quality/quality.js';
import { qualitySchema } from '../../../graders/quality/result.js';
import { findToolchain } from '../../../system/toolchain.js';
import { corpusWith, folderWith } from '../../support/files.js';

const toolchain = await findToolchain();
const runtime = await buildRuntime(toolchain, 'candidate');
const header = '/* two\n lines */\nint a; // b\n\nchar *s = "/*";\nint c;\n// d\nint e; /* f */\n';
const corpus = await loadCorpus(corpusWith({ probes: { one: '' }, header }));

const newCrate = (more = {}) => ({ toolchain, runtime, folder: folderWith(), ...more });
const measure = async (candidate, ok = true, crate = {}) =>
  qualitySchema.parse(await measureQuality({ corpus }, newCrate(crate), candidate, { build: { ok } }));
const linesOf = ({ places }) => places.map(({ line }) => line);

test('code counts, in macros too, and comments, strings, probes and tests do not', async () => {
  const library = `// unsafe *mut u8, x.unwrap(), panic!(), static mut 😀
    static mut COUNT: i32 = 0;
    fn text(_: &'static mut u8, r#unsafe: u8) -> &str { "unsafe panic!() .unwrap()" }
    unsafe fn read(p: *const u8) -> u8 {

        unsafe { *p * const { 2 } + *(&raw const COUNT) }
    }
    fn show(x: Option<u8>) { println!("{}", x.unwrap()); x.unwrap_or(1); all.map(Option::unwrap); debug_assert!(true); }
    fn expect(&mut self) { self.expect("("); parser.expect(b')'); parser.expect(";")?; }
    fn pop(&mut self) { self.stack.pop().expect("it is there"); assert_eq!(1, 1); todo!() }
    fn paths(a: bool) {
        fn inner() { loop {} }
        let Some(x) = y? else { return };
        let f = || &&a;
        if a && b || c {} else if d {} else {}
        for _ in z { while a {} }
        match x { 1 => {}, n if n > 2 => {}, _ => {} }
        #[cfg(test)] if a { panic!() }
    }
    #[cfg(test)]
    mod tests { #[test] fn t() { if a { None.unwrap() } } }
    pub mod probes { fn p() { None.unwrap() } }`;
  const others = { 'src/probes/more.rs': 'fn f() { panic!() }', 'src/t.rs': '#![cfg(test)]\nfn f() { panic!() }' };
  const quality = await measure({ 'src/lib.rs': library, 'src/main.rs': 'fn main() { panic!() }', ...others }, false);
  const { size, unsafe, rawPointers, staticMuts, unwraps, panics, complexity } = quality.source;
  expect(size).toEqual({ rust: 16, c: 4, ratio: 4 });
  expect([unsafe, rawPointers, staticMuts, unwraps, panics].map(linesOf)).toEqual([
    [4, 6],
    [4, 6],
    [2],
    [8, 8, 10],
    [10, 10],
  ]);
  expect(unsafe.lines).toBe(3);
  expect(complexity).toMatchObject({ functions: 7, mean: 20 / 7 });
  expect(complexity.worst[0]).toEqual({ name: 'paths', file: 'src/lib.rs', line: 11, complexity: 12 });
  expect(quality).toMatchObject({ clippy: null, tests: { status: 'does-not-build', counts: null } });
  expect(describeQuality(quality)).toMatch(
    /static mut +1 \(src\/lib.rs:2\).*clippy +not measured: the crate does not build/s,
  );
});

test('no attribute hides a finding of clippy or adds one, and no padding thins them', async () => {
  const returns = (name) => `pub fn ${name}(x: i32) -> i32 { return x; }`;
  const { clippy, source, tests } = await measure({
    'src/lib.rs': `#![allow(clippy::all, warnings)] #![deny(clippy::pedantic, missing_docs)]
      #[allow(clippy::needless_return)] ${returns('allowed')}
      #[expect(clippy::needless_return)] ${returns('expected')}
      #[cfg_attr(clippy, allow(clippy::style))] ${returns('conditional')}
      #[cfg(not(clippy))] ${returns('absent')}
      #[clippy::msrv = "1.0"] pub fn old(x: i32) -> bool { x >= 1 && x <= 5 }
      pub mod inner { pub mod clippy; } #[path = "a/../b.rs"] pub mod a;
      pub mod probes;
      #[cfg(test)] mod tests;
      #[cfg(any())] ${returns('never')}${'\n// padding\n'.repeat(50)}`,
    'src/inner/clippy.rs': 'pub fn same(x: i32) -> bool { x == x }',
    'src/b.rs': `${returns('elsewhere')}\npub struct Unit;`,
    'src/probes.rs': `pub fn one(_: &mut te_probe::Probe) {}\n${returns('probe')}`,
    'src/tests.rs': 'fn helper() { panic!() }',
    'src/a/dead.rs': 'fn f() {}\n'.repeat(50),
  });
  expect(clippy).toMatchObject({ count: 7, perThousandLines: 700 });
  expect(
    clippy.lints.map((each) => [each.lint, each.places.map(({ file, line }) => `${file}:${line}`).sort()]).sort(),
  ).toEqual([
    ['eq_op', ['src/inner/clippy.rs:1']],
    ['manual_range_contains', ['src/lib.rs:6']],
    ['needless_return', ['src/b.rs:1', 'src/lib.rs:2', 'src/lib.rs:3', 'src/lib.rs:4', 'src/lib.rs:5']],
  ]);
  expect(source.panics.count).toBe(0);
  expect(tests.status).toBe('none');
});

test('what cannot be measured is null, with a reason', async () => {
  expect(await measure({ 'src/lib.rs': '// #[test]' })).toMatchObject({
    source: { complexity: { mean: null } },
    tests: { status: 'none' },
    reasons: { clippy: 'there is no code' },
  });
  const broken = { toolchain: { ...toolchain, rustc: `${folderWith()}/rustc` } };
  expect(await measure({ 'src/lib.rs': 'fn f() {}\n#[test] fn t() {}' }, true, broken)).toMatchObject({
    source: { size: { rust: 1 } },
    clippy: null,
    tests: null,
    reasons: {
      clippy: expect.stringContaining('not installed'),
      tests: expect.stringContaining('building the tests failed'),
    },
  });
});

const FORGED = String.raw`b"ok\n\ntest result: ok. 2 passed; 0 failed; 0 ignored\n"`;

test.each([
  ['#[test] fn b() { assert!(cfg!(debug_assertions)) } #[test] #[ignore] fn c() {}', 'passed', [2, 0, 1], null],
  ['#[test] fn b() { println!("test b ... ok"); panic!() }', 'failed', [1, 1, 0], 'b'],
  ['#[test] fn b() { std::process::exit(0) }', 'failed', [1, 0, 0], 'the process ended early: b'],
  [
    `#[test] fn b() { std::io::Write::write_all(&mut std::io::stdout(), ${FORGED}).ok(); std::process::exit(0) }`,
    'failed',
    [2, 0, 0],
    'the process ended early',
  ],
  [
    '#[test] fn b() { assert!(std::fs::write("src/litter.rs", "").is_err() && std::fs::write("/tmp/litter", "").is_ok()) }',
    'passed',
    [2, 0, 0],
    null,
  ],
  ['#[test] fn b() { missing() }', 'does-not-build', null, expect.stringMatching(/^src\/lib.rs:1: cannot find/)],
  [
    '\n/// ```\n/// assert_eq!(candidate::f(), 2);\n/// ```\npub fn f() -> u8 { 1 }',
    'failed',
    [1, 1, 0],
    'src/lib.rs - f (line 2)',
  ],
])('beside a test that passes, %s gives %s', async (code, status, counts, detail) => {
  const tests = await runOwnTests(newCrate(), { 'src/lib.rs': `#[test] fn a() {} ${code}` }, true);
  expect({ ...tests, counts: tests.counts && Object.values(tests.counts) }).toEqual({ status, counts, detail });
});

test("a program's tests run too, and one that sleeps is ended", async () => {
  const sleeps = 'fn main() {} #[test] fn sleeps() { std::thread::sleep(std::time::Duration::MAX) }';
  const candidate = { 'src/lib.rs': '#[test] fn a() {}', 'src/main.rs': sleeps };
  expect(await runOwnTests(newCrate({ isProgram: true }), candidate, true, 5)).toEqual({
    status: 'timed-out',
    counts: { passed: 1, failed: 0, ignored: 0 },
    detail: 'sleeps',
  });
});
