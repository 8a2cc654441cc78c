// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { describeProbe } from '../../../graders/describe.js';
import { grade } from '../../../graders/grade.js';
import { drawn, gradePairs } from '../../support/grading.js';

const ECHO = 'te_emit_int(p, "n", te_draw_int(p, "n", 0, 1000));';
const echoUnless = (fault) => ({
  c: ECHO,
  rust: `let n = p.draw_int("n", 0, 1000); if n > 900 { ${fault} } p.emit_int("n", n);`,
});
const lengthOf = (max) => `te_emit_int(p, "len", te_draw_bytes(p, "in", ${max}).len);`;

let results: Awaited<ReturnType<typeof gradePairs>>;
beforeAll(async () => {
  results = await gradePairs(
    {
      panics: echoUnless('panic!("too {}", "big");'),
      overflows: {
        c: ECHO,
        rust: 'let n = p.draw_int("n", 0, 1000); p.emit_int("n", (n + (i64::MAX - 900)) - (i64::MAX - 900));',
      },
      aborts: echoUnless('std::process::abort();'),
      exits: echoUnless('std::process::exit(0);'),
      spins: echoUnless('loop { std::hint::black_box(()); }'),
      sleeps: echoUnless('loop { std::thread::sleep(std::time::Duration::from_millis(1)); }'),
      recurses: echoUnless('crate::recurse(0);'),
      swells: echoUnless('let mut all = vec![]; loop { all.push(std::hint::black_box(vec![0u8; 1 << 28])); }'),
      skips: echoUnless('p.skip();'),
      emits_more: echoUnless('p.emit_int("n", n);'),
      redraws: { c: ECHO, rust: 'let n = p.draw_int("n", 0, 999); p.emit_int("n", n);' },
      draws_less: {
        c: 'te_draw_float(p, "a"); te_emit_int(p, "n", te_draw_int(p, "n", 0, 9));',
        rust: 'p.draw_float("a"); p.emit_int("n", 0);',
      },
      emits_then_draws: {
        c: 'te_emit_int(p, "size", 3); te_draw_int(p, "at", 0, 3);',
        rust: 'p.emit_int("size", 4); p.draw_int("at", 0, 4);',
      },
      both_remember: {
        c: 'static uint32_t state = 1; te_draw_float(p, "x"); te_emit_int(p, "next", state = state * 1103515245 + 12345);',
        rust: 'thread_local!(static STATE: std::cell::Cell<u32> = 1.into()); p.draw_float("x"); STATE.set(STATE.get() * 1103515245 + 12345); p.emit_int("next", STATE.get().into());',
      },
      remembers: {
        c: lengthOf(8),
        rust: 'let n = p.draw_bytes("in", 8).len(); p.emit_int("len", crate::LONGEST.fetch_max(n, std::sync::atomic::Ordering::Relaxed).max(n) as i64);',
      },
      unordered: {
        c: 'te_draw_int(p, "n", 0, 9); te_emit_int(p, "first", 1);',
        rust: 'p.draw_int("n", 0, 9); p.emit_int("first", *std::collections::HashSet::from([1, 2]).iter().next().unwrap());',
      },
      at_maximum: {
        c: lengthOf(70000),
        rust: 'let n = p.draw_bytes("in", 70000).len(); p.emit_int("len", n.min(69999) as i64);',
      },
      signed_zero: {
        c: 'te_emit_float(p, "x", te_draw_float(p, "x"));',
        rust: 'let x = p.draw_float("x"); p.emit_float("x", x + 0.0);',
      },
      lossy_text: {
        c: 'const char *s = te_draw_text(p, "s", 40); te_emit_bytes(p, "s", s, strlen(s));',
        rust: 'let s = p.draw_text("s", 40); p.emit_bytes("s", String::from_utf8_lossy(&s).as_bytes());',
      },
      sequence: {
        c: 'int sum = 0; for (int n = te_draw_int(p, "calls", 0, 30); n > 0; n--) sum += te_draw_int(p, "x", 0, 99) == 99; te_emit_int(p, "sum", sum);',
        rust: 'let mut sum = 0; for _ in 0..p.draw_int("calls", 0, 30) { sum |= i64::from(p.draw_int("x", 0, 99) == 99); } p.emit_int("sum", sum);',
      },
    },
    {
      library: `pub static LONGEST: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        pub fn recurse(n: u64) -> u64 { let frame = std::hint::black_box([n; 512]); recurse(n + 1) + std::hint::black_box(&frame)[1] }`,
    },
  );
});

test.each([
  ['panics', 'panic'],
  ['overflows', 'panic'],
  ['aborts', 'abort'],
  ['exits', 'exit'],
  ['spins', 'hang'],
  ['sleeps', 'hang'],
  ['recurses', 'stack-overflow'],
  ['swells', 'memory'],
  ['skips', 'mismatch'],
  ['emits_more', 'mismatch'],
])('a candidate that %s fails as a %s, with the smallest such input', (name, kind) => {
  expect(results[name]).toMatchObject({ status: 'failed', counterexample: { kind } });
  expect(drawn(results[name])).toEqual(['901']);
});

test('a panic is reported with its place and message', () => {
  expect(results.panics.counterexample.message).toMatch(/src\/probes.rs:3:\d+: too big/);
});

test('a probe that draws differently is told so', () => {
  expect(results.redraws.counterexample.message).toContain(
    'from 0 to 1000 in the C, and "n", int from 0 to 999 in the Rust',
  );
});

test('so is one that leaves a draw out, but not one whose emits went wrong first', () => {
  expect(results.draws_less.counterexample.message).toContain(
    'draw 2 is "n", int from 0 to 9 in the C, and nothing in the Rust',
  );
  expect(results.emits_then_draws.counterexample.kind).toBe('mismatch');
});

test('state that the C keeps too excuses no panic on the second call', () => {
  expect(results.both_remember.counterexample).toMatchObject({ kind: 'panic', after: { inputs: 1 } });
});

test('every kind of counterexample fails again when it is the only input', async () => {
  const names = [
    'panics',
    'redraws',
    'draws_less',
    'remembers',
    'both_remember',
    'at_maximum',
    'signed_zero',
    'sequence',
  ];
  const earlier = new Map(names.map((name) => [name, [results[name].counterexample]]));
  const probes = results.grader.corpus.probes.filter(({ name }) => names.includes(name));
  const again = await grade(results.grader, results.candidate, { seed: 2, inputs: 0, probes, earlier });
  expect(again.probes.map(({ counterexample }) => counterexample)).toEqual(
    probes.map(({ name }) => results[name].counterexample),
  );
});

test('state that only the Rust keeps gives a sequence as the counterexample', () => {
  expect(results.remembers.counterexample.after).toMatchObject({ inputs: 1 });
  expect(describeProbe(results.remembers)).toContain('the Rust keeps state between calls');
});

test('a result that varies from run to run fails', () => {
  expect(results.unordered.status).toBe('failed');
});

test("a fault at a draw's very maximum is found among 2,000 inputs", () => {
  expect(results.at_maximum.counterexample).toMatchObject({ bytes: 70000, difference: { c: { value: '70000' } } });
});

test('the two zeroes differ', () => {
  expect(drawn(results.signed_zero)).toEqual(['-0']);
});

test('text that is not UTF-8 is drawn, and shrinks to one byte', () => {
  expect(drawn(results.lossy_text)[0]).toMatch(/^[89a-f].$/);
});

test('a sequence of calls shrinks to the calls that matter', () => {
  expect(drawn(results.sequence)).toEqual(['2', '99', '99']);
});
