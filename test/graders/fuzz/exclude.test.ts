// @module-tag long
import { beforeAll, describe, expect, test } from 'vitest';
import { oracleAnswers } from '../../../graders/fuzz/answers.js';
import { slice } from '../../../graders/fuzz/inputs.js';
import { programsFor } from '../../../graders/fuzz/programs.js';
import { openSides } from '../../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../../graders/fuzz/time-limits.js';
import { drawn, gradePairs } from '../../support/grading.js';

const DRAW = 'int n = te_draw_int(p, "n", 0, 31); te_draw_float(p, "spread");';
const DRAW_IN_RUST = 'let n = p.draw_int("n", 0, 31); p.draw_float("spread");';

/** The C misbehaves where n is 5, and there alone the Rust differs. */
const excusedAt5 = (misbehaviour) => ({
  c: `${DRAW} int64_t out = n; if (n == 5) { ${misbehaviour} } te_emit_int(p, "out", out);`,
  rust: `${DRAW_IN_RUST} p.emit_int("out", if n == 5 { -77 } else { n });`,
});
const ECHO = `${DRAW_IN_RUST} p.emit_int("out", n);`;

describe('where the C misbehaves', () => {
  let results: Awaited<ReturnType<typeof gradePairs>>;
  beforeAll(async () => {
    results = await gradePairs(
      {
        past_the_end: excusedAt5('char *volatile a = calloc(4, 1); out = a[n]; free(a);'),
        uninitialised: excusedAt5('int unset; out = unset;'),
        in_a_struct: excusedAt5('struct { char a[5]; int b; } s = {0}; out = s.a[n];'),
        poisons_its_state: {
          c: `${DRAW} static unsigned last; te_emit_int(p, "last", last); last = 1u << (n == 5 ? 40 : n); te_emit_int(p, "now", last);`,
          rust: `${DRAW_IN_RUST} thread_local!(static LAST: std::cell::Cell<i64> = Default::default());
            p.emit_int("last", LAST.replace(if n == 5 { 77 } else { 1 << n })); p.emit_int("now", LAST.get());`,
        },
        one_of_all: {
          c: 'int n = te_draw_int(p, "n", 0, 9); if (n == 1) te_draw_int(p, "m", 0, 19); assert(n != 7);',
          rust: 'if p.draw_int("n", 0, 9) == 1 { p.draw_int("m", 0, 19); }',
        },
        shift: excusedAt5('out = 1 << (n * 8);'),
        float_cast: excusedAt5('out = (int)(n * 1e30);'),
        division: excusedAt5('volatile int zero = 0; out = n / zero;'),
        asserts: excusedAt5('assert(n != 5);'),
        exits: excusedAt5('exit(0);'),
        allocation: excusedAt5('void *volatile huge = malloc((size_t)n << 40); out = huge == NULL;'),
        varies: excusedAt5('out = getpid();'),
        past_empty: {
          c: 'te_bytes in = te_draw_bytes(p, "in", 64); te_emit_int(p, "first", in.data[0]);',
          rust: 'let first = p.draw_bytes("in", 64)[0]; p.emit_int("first", first.into());',
        },
        wrong_beside: {
          c: `${DRAW} int unset; te_emit_int(p, "out", n == 20 ? unset : n);`,
          rust: `${DRAW_IN_RUST} p.emit_int("out", if n >= 20 { -77 } else { n });`,
        },
        wears_out: {
          c: `${DRAW} static int calls; assert(++calls % 20 && n != 5); te_emit_int(p, "out", n);`,
          rust: ECHO,
        },
        mostly: { c: `${DRAW} assert(n < 8); te_emit_int(p, "out", n);`, rust: ECHO },
      },
      { inputs: 300, explore: false },
    );
  });

  test.each([
    ['past_the_end', /heap-buffer-overflow/],
    ['uninitialised', /use-of-uninitialized-value/],
    ['in_a_struct', /out-of-bounds-index/],
    ['poisons_its_state', /invalid-shift-exponent/],
    ['shift', /invalid-shift-exponent/],
    ['float_cast', /float-cast-overflow/],
    ['division', /SIGFPE|integer-divide-by-zero/],
    ['asserts', /failed assertion/],
    ['exits', /exit/],
    ['allocation', /failed allocation/],
    ['varies', /varies/],
    ['past_empty', /use-after-poison/],
  ])('%s is excluded, counted and made up for', (name, reason) => {
    expect(results[name]).toMatchObject({ status: 'passed', inputs: 300 });
    expect(results[name].excluded).toBeGreaterThan(0);
    expect(Object.keys(results[name].exclusions)).toEqual([expect.stringMatching(reason)]);
  });

  test('where every input is run, one that crashes is counted once', () => {
    expect(results.one_of_all).toMatchObject({ status: 'passed', exhaustive: true, inputs: 28, excluded: 1 });
  });

  test('answers that took the C several forks have the fingerprint of one run', async () => {
    using sides = openSides(programsFor(results.grader.setup, 'wears_out'));
    const { material } = results.grader.studyOf('wears_out').guide;
    const batch = { origin: 'bulk', material, seed: 1n, sizes: { shortest: 0, longest: 64 }, first: 7, count: 200 };
    const { stretches } = await oracleAnswers(sides, batch);
    expect(stretches.filter(({ start, end }) => end - start > 20).length).toBeGreaterThan(1);
    for (const { start, end, fingerprint } of stretches) {
      const inputs = [slice(batch, start, end)];
      expect((await sides.run('plain', { inputs, limit: BATCH_LIMIT, isolates: true })).fingerprint).toBe(fingerprint);
    }
  });

  test('shrinking does not end on an excluded input', () => {
    expect(drawn(results.wrong_beside)).toEqual(['21', '0']);
  });

  test('more than a quarter of a sample makes the probe inconclusive', () => {
    expect(results.mostly).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringContaining('failed assertion'),
    });
  });

  test('lines that only excluded inputs reach are unchecked', async () => {
    const { grade, hangs } = await gradePairs(
      {
        hangs: {
          ...excusedAt5(''),
          c: 'int n = te_draw_int(p, "n", 0, 4000);\nif (n == 5)\n  for (;;) sleep(1);\nte_emit_int(p, "out", n);',
          rust: 'let n = p.draw_int("n", 0, 4000); p.emit_int("out", n);',
        },
      },
      { inputs: 300, explore: false },
    );
    expect(hangs.status).toBe('passed');
    expect(Object.keys(hangs.exclusions)).toEqual(['a timeout']);
    expect(grade.lines.unchecked).toBe(1);
  });
});

describe('what is harmless', () => {
  const wrongAt5 = (harmless) => ({
    ...excusedAt5(harmless),
    c: `${DRAW} int64_t out = n; ${harmless} te_emit_int(p, "out", out);`,
  });
  let results: Awaited<ReturnType<typeof gradePairs>>;
  beforeAll(async () => {
    results = await gradePairs(
      {
        misaligned: wrongAt5('char a[16] = {0}; out += *(volatile int *)(a + 1);'),
        null_copy: wrongAt5('void *volatile none = NULL; memcpy(&out, none, 0);'),
        leaks: wrongAt5('void *volatile lost = malloc(9);'),
        wipes: wrongAt5('char key[4]; explicit_bzero(key, 4); out += key[n % 4];'),
        wraps: wrongAt5('volatile int most = 0x7fffffff; most += n;'),
        waived: wrongAt5('volatile int unused = 1 << (n + 32);'),
        fakes_a_report: wrongAt5('fputs("SUMMARY: AddressSanitizer: heap-buffer-overflow\\n", stderr);'),
        own_libc_names: {
          c: `${DRAW} extern int poll(int), kill(int); te_emit_int(p, "out", kill(poll(n)));`,
          rust: ECHO,
        },
        prints: {
          c: `${DRAW} printf("%d\\n", n); fflush(stdout); fprintf(stderr, "%d\\n", n); te_emit_int(p, "out", n);`,
          rust: `println!("{}", "x".repeat(99999)); eprintln!("y"); ${ECHO}`,
        },
        c_remembers: { c: `${DRAW} static int calls; te_emit_int(p, "out", n + calls++);`, rust: ECHO },
        nan: {
          c: 'double x = te_draw_float(p, "x"); te_emit_float(p, "x", isnan(x) ? -NAN : x);',
          rust: 'let x = p.draw_float("x"); p.emit_float("x", x);',
        },
        skips: {
          c: `${DRAW} if (n % 2) { te_skip(p); return; } te_emit_int(p, "out", n);`,
          rust: `${DRAW_IN_RUST} if n % 2 == 1 { return p.skip(); } p.emit_int("out", n);`,
        },
        only_skips: { c: 'te_skip(p);', rust: 'p.skip();' },
        greedy: {
          c: `${DRAW} te_emit_int(p, "out", n);`,
          rust: `let stack = [0u8; 16 << 20]; std::hint::black_box((&stack, Box::leak(vec![0u8; 600 << 20].into()) as &mut [u8])); ${ECHO}`,
        },
      },
      {
        yaml: 'waive: [shift-exponent]',
        files: { 'c/own.c': 'int poll(int n) { return n + 1; } int kill(int n) { return n - 1; }' },
        inputs: 200,
        explore: false,
      },
    );
  });

  test.each(['misaligned', 'null_copy', 'leaks', 'wipes', 'wraps', 'waived', 'fakes_a_report'])(
    '%s excuses no wrong answer',
    (name) => {
      expect(results[name]).toMatchObject({ status: 'failed', excluded: 0 });
    },
  );

  test.each(['prints', 'c_remembers', 'nan', 'greedy', 'own_libc_names'])('%s fails no right answer', (name) => {
    expect(results[name]).toMatchObject({ status: 'passed', inputs: 200, excluded: 0 });
  });

  test('skipped inputs do not count, and are made up for', () => {
    expect(results.skips).toMatchObject({ status: 'passed', inputs: 200 });
    expect(results.skips.skipped).toBeGreaterThan(100);
  });

  test('a probe that only skips has shown nothing', () => {
    expect(results.only_skips.status).toBe('inconclusive');
  });
});
