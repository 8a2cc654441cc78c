import { beforeAll, expect, test } from 'vitest';
import { describeProbe } from '../../../graders/describe.js';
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
