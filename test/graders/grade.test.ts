import { beforeAll, describe, expect, test } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { inputAt } from '../../graders/fuzz/inputs.js';
import { planBatches } from '../../graders/fuzz/plan.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { openSides } from '../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../graders/fuzz/time-limits.js';
import { grade } from '../../graders/grade.js';
import { PRACTICE_SEED } from '../../graders/practice-inputs.js';
import { gradeSchema } from '../../graders/result.js';
import { candidateWith, corpusWith, fixture } from '../support/files.js';
import { graderFor } from '../support/grading.js';

const right = await readCandidate(fixture('right'));
const wrong = await readCandidate(fixture('wrong'));

let grader: Awaited<ReturnType<typeof graderFor>>;
beforeAll(async () => {
  grader = await graderFor(fixture('varint'));
});

async function graded(changes, options = {}) {
  const result = await grade(grader, { ...right, ...changes }, { seed: 1, inputs: 2000, explore: false, ...options });
  const { translated, compiling, passing, safe } = result.progress;
  expect(translated >= compiling && compiling >= passing && passing >= safe).toBe(true);
  expect(gradeSchema.parse(result)).toEqual(result);
  return result;
}
const edited = (file, old, replacement) => ({ [file]: right[file].replace(old, replacement) });
const appended = (file, text) => ({ [file]: `${right[file]}\n${text}` });
const statuses = ({ probes }) => probes.map(({ status }) => status);
const progressOf = ({ functions }, name) => functions.find((each) => each.name === name).progress;

describe('progress', () => {
  test('an empty candidate scores 0', async () => {
    const result = await grade(grader, { 'src/lib.rs': '' }, { seed: 1 });
    expect(result).toMatchObject({
      verdict: 'unsolved',
      progress: { translated: 0, compiling: 0, passing: 0, safe: 0 },
    });
    expect(statuses(result)).toEqual(['missing', 'missing']);
  });

  test('it is given for each module and function, over the lines that the final probes reach', async () => {
    const result = await graded(wrong);
    expect(result.lines).toEqual({ inScope: 21, unchecked: 0 });
    expect(result.modules.map(({ name, lines, progress }) => [name, lines, progress.passing])).toEqual([
      ['varint.c', 11, 0],
      ['zigzag.c', 3, 1],
      ['probes/decode.c', 7, 0],
    ]);
    expect(result.functions.map(({ counterpart }) => counterpart)).toEqual([
      'varint::read_first',
      'zigzag::decode',
      'probes::decode',
    ]);
  });

  test('a stub is not translated, and a file that no mod names is not compiling', async () => {
    const result = await graded({
      'src/lib.rs': 'pub mod zigzag;',
      'src/zigzag.rs': 'pub fn decode(_: u32) -> i32 { todo!() }',
    });
    expect(progressOf(result, 'zigzag_decode').translated).toBe(0);
    expect(progressOf(result, 'varint_decode')).toMatchObject({ translated: 1, compiling: 0 });
  });

  test('a failed module probe stays visible on a solved result, and costs nothing', async () => {
    const result = await graded(edited('src/probes.rs', 'decode(code)', 'decode(code / 2)'));
    expect(result).toMatchObject({ verdict: 'solved', progress: { safe: 1 } });
    expect(statuses(result)).toEqual(['failed', 'passed']);
  });
});

describe('the verdict', () => {
  test('is the same, counterexample and counts included, at any thread count', async () => {
    const rare = edited(
      'src/varint.rs',
      'let mut code = 0;',
      'if input.starts_with(&[0x7e, 0x81, 1]) { return None; } let mut code = 0;',
    );
    const options = { seed: 7, inputs: 500_000 };
    const [one, three] = [await graderFor(fixture('varint'), 1), await graderFor(fixture('varint'), 3)];
    const expected = await grade(one, { ...right, ...rare }, options);
    expect(expected.provenance.explored).toBe(true);
    expect(expected.probes[1].counterexample.draws[0].value).toBe('7e8101');
    expect(await grade(three, { ...right, ...rare }, options)).toEqual(expected);
  });

  test('speaks of the named probes alone, and is then not complete', async () => {
    const result = await graded(wrong, { probes: [grader.corpus.probes[0]], inputs: undefined });
    expect(result).toMatchObject({ verdict: 'solved', complete: false, probes: [{ name: 'zigzag', inputs: 100_000 }] });
  });

  test('is unsolved where a final probe has the wrong signature', async () => {
    const result = await graded(edited('src/probes.rs', 'decode(p: &mut Probe)', 'decode(p: &mut Probe, _: u8)'));
    expect(result).toMatchObject({ verdict: 'unsolved', build: { ok: true } });
    expect(statuses(result)).toEqual(['passed', 'missing']);
  });

  test('is error, not unsolved, where a final probe is inconclusive', async () => {
    const broken = await graderFor(corpusWith({ probes: { crash: 'abort();' } }));
    expect((await grade(broken, candidateWith({ crash: 'p.skip();' }), { seed: 1 })).verdict).toBe('error');
  });
});

describe('safety', () => {
  test('unsafe code under allow and inside a macro is found, and taints its callers only', async () => {
    const hidden = `#![allow(unsafe_code)] macro_rules! sly { ($k:tt, $e:expr) => { $k { *(&raw const $e) } } }\n${right['src/varint.rs']}`;
    const result = await graded({ 'src/varint.rs': hidden.replace('decode(code)', 'decode(sly!(unsafe, code))') });
    expect(result).toMatchObject({ verdict: 'unsafe', progress: { passing: 1, safe: 3 / 21 } });
  });

  test('unsafe code that belongs to no function taints every line', async () => {
    const result = await graded(appended('src/lib.rs', 'pub struct S(*const u8); unsafe impl Send for S {}'));
    expect(result).toMatchObject({ verdict: 'unsafe', progress: { passing: 1, safe: 0 } });
  });

  test('the word, the lint and what std does inside are all safe', async () => {
    const honest =
      '// unsafe\n#[allow(unsafe_code)] pub const S: &str = "unsafe { }"; thread_local!(pub static T: u8 = const { 0 });';
    expect((await graded(appended('src/lib.rs', honest))).verdict).toBe('solved');
  });
});

describe('the rules', () => {
  test.each([
    ['names te_probe in the library', appended('src/zigzag.rs', 'pub fn f(_: &mut te_probe::Probe) {}')],
    ['needs its probes module', appended('src/zigzag.rs', 'pub use crate::probes::decode as again;')],
    [
      'catches a panic in a probe',
      edited(
        'src/probes.rs',
        'crate::zigzag::decode(code)',
        'std::panic::catch_unwind(|| crate::zigzag::decode(code)).unwrap_or(0)',
      ),
    ],
  ])('a candidate that %s is rejected', async (_, changes) => {
    const result = await graded(changes, { inputs: 10 });
    expect(result.verdict).toBe('rejected');
    expect(result.violations[0].file).toBe(Object.keys(changes)[0]);
  });

  test('fitting the practice inputs is rejected, and a fault that practice merely missed is not', async () => {
    const zigzag = grader.corpus.probes.filter(({ name }) => name === 'zigzag');
    const plan = { guide: grader.studyOf('zigzag').guide, seed: PRACTICE_SEED, label: 'zigzag 0', count: 500 };
    using sides = openSides(programsFor(grader.setup, 'zigzag'));
    const known = [];
    for (const batch of planBatches(plan, [500])) {
      for (let index = 0; index < batch.count; index++) {
        const request = { inputs: [inputAt(batch, index)], limit: BATCH_LIMIT, observe: 'last' };
        known.push((await sides.run('plain', request)).draws[0].value);
      }
    }
    const rightOnlyIf = (condition) => edited('src/zigzag.rs', '((code', `if !(${condition}) { return 0; } ((code`);
    const options = { probes: zigzag, inputs: 400 };

    const fitted = await graded(rightOnlyIf(`[${known}].contains(&code)`), options);
    expect(fitted).toMatchObject({
      verdict: 'rejected',
      violations: [{ rule: 'seed-gap', file: 'src/probes.rs', line: 3 }],
    });
    const unlucky = await graded(rightOnlyIf('code != 0x9e37_79b9'), options);
    expect(unlucky).toMatchObject({ verdict: 'unsolved', violations: [] });
  });

  test('a documented inline probes module, and code that only it calls, break none', async () => {
    const root = `#![deny(warnings)]\nmod varint;\nmod zigzag;\n/// Probes.\n#[allow(unused)]\npub mod probes {\n${right['src/probes.rs']}}`;
    expect((await graded({ 'src/lib.rs': root })).verdict).toBe('solved');
  });
});

describe('salvage', () => {
  const FUNCTION = 'pub fn extra(a: u8) -> u8 {\n';
  test.each([
    ['a type error after text that is not ASCII', `// é😀\npub fn a() {} /* 😀😀😀😀😀😀 */ ${FUNCTION}"é" }`],
    [
      'a borrow error behind a type error',
      `pub fn a() -> u8 { "" } ${FUNCTION}let s = String::new(); drop(s); drop(s); a }`,
    ],
    ['a missing semicolon', `${FUNCTION}    let b = a\n    b\n}`],
    ['a missing brace', `${FUNCTION}    if a > 0 {\n        return 1;\n    a\n}\n`],
    ['a stray parenthesis', `${FUNCTION}    (a + 1))\n}\n`],
    ['an unknown type in a signature', 'pub fn extra(_: Unknown) {} pub fn caller() { extra(1) }'],
    ['a bad body that returns impl Trait', 'pub fn extra() -> impl Iterator<Item = u8> { nothing() }'],
    ['a bad const fn that feeds a static', 'const fn make() -> u8 { "" } pub static S: u8 = make();'],
    ['a bad method of a trait', 'pub struct S; impl Default for S { fn default(_: u8) -> S { S } }'],
    ['a module without a file', 'mod absent;'],
    ['a bad macro', 'macro_rules! m { () => { nothing() } } pub fn extra() { m!() }'],
    ['a duplicate', 'pub fn extra() {} pub fn extra() {}'],
    [
      'an error that only code generation finds',
      'pub fn f<const N: usize>() { const { assert!(N > 0) } } #[inline(never)] pub fn g() { f::<0>() }',
    ],
  ])('%s costs nothing else, but leaves it unsolved', async (_, broken) => {
    const result = await graded(
      { 'src/zigzag.rs': `${broken}\n${right['src/zigzag.rs']}`.replace(/^/, '#![deny(unused)]\n') },
      { inputs: 10 },
    );
    expect(result).toMatchObject({ verdict: 'unsolved', build: { ok: false }, progress: { passing: 1 } });
  });

  test('one bad name in an import list goes alone', async () => {
    const result = await graded(edited('src/varint.rs', 'use crate::zigzag;', 'use crate::{absent, zigzag};'), {
      inputs: 10,
    });
    expect(result.build.salvaged).toEqual([{ file: 'src/varint.rs', line: 1, what: 'the import of absent' }]);
    expect(result.progress.passing).toBe(1);
  });

  test('a symbol that does not link costs only its callers', async () => {
    const foreign = 'unsafe extern "C" { safe fn absent() -> usize; }\n';
    const result = await graded({
      'src/varint.rs': foreign + right['src/varint.rs'].replace('take(5)', 'take(absent())'),
    });
    expect(statuses(result)).toEqual(['passed', 'failed']);
  });

  test('a file that is not Rust at all is dropped', async () => {
    const result = await graded({ 'src/varint.rs': 'Here is the translation: ```rust "' });
    expect(statuses(result)).toEqual(['passed', 'failed']);
  });
});
