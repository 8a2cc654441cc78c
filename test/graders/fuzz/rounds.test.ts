// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { describeProbe } from '../../../graders/describe.js';
import { drawn, gradePairs } from '../../support/grading.js';

const SKIPS_MOST = [
  'if (te_draw_int(p, "k", 0, 7)) { te_skip(p); return; }',
  'if p.draw_int("k", 0, 7) != 0 { return p.skip(); }',
];
const DEPENDENT =
  'int n = te_draw_int(p, "n", 1, 40); int i = te_draw_int(p, "i", 0, n - 1); te_emit_int(p, "sum", n + i);';
const dependent = (sum) =>
  `let n = p.draw_int("n", 1, 40); let i = p.draw_int("i", 0, n - 1); p.emit_int("sum", ${sum});`;

let results: Awaited<ReturnType<typeof gradePairs>>;
beforeAll(async () => {
  results = await gradePairs({
    few: { c: DEPENDENT, rust: dependent('n + i') },
    few_wrong: { c: DEPENDENT, rust: dependent('n + i + i64::from(n * i == 23 * 17)') },
    one_branch_is_wide: {
      c: 'te_emit_int(p, "n", te_draw_int(p, "op", 0, 9) == 7 ? te_draw_bytes(p, "in", 9).len : 0);',
      rust: 'let n = if p.draw_int("op", 0, 9) == 7 { p.draw_bytes("in", 9).len() } else { 0 }; p.emit_int("n", n as i64);',
    },
    wide: {
      c: 'te_emit_int(p, "len", te_draw_bytes(p, "in", 64).len);',
      rust: 'let n = p.draw_bytes("in", 64).len(); p.emit_int("len", n as i64);',
    },
    large_and_skipping: {
      c: `${SKIPS_MOST[0]} te_bytes in = te_draw_bytes(p, "in", 1 << 22); te_emit_int(p, "len", in.len);`,
      rust: `${SKIPS_MOST[1]} let n = p.draw_bytes("in", 1 << 22).len(); p.emit_int("len", n.min(1 << 21) as i64);`,
    },
    misbehaves_and_skips: {
      c: `${SKIPS_MOST[0]} te_emit_int(p, "x", (1u << te_draw_int(p, "by", 0, 1 << 20)) & 0);`,
      rust: `${SKIPS_MOST[1]} p.draw_int("by", 0, 1 << 20); p.emit_int("x", 0);`,
    },
  });
});

test('a probe with few inputs is run on each once, and said to be', () => {
  expect(results.few).toMatchObject({ status: 'passed', exhaustive: true, inputs: 820, distinct: 820, skipped: 0 });
  expect(describeProbe(results.few)).toContain('exhaustive');
  expect(drawn(results.few_wrong)).toEqual(['23', '17']);
});

test('one wide branch rules that out, and its repeats are warned of', () => {
  expect(results.one_branch_is_wide).toMatchObject({ status: 'passed', exhaustive: false, inputs: 2000 });
  expect(describeProbe(results.one_branch_is_wide)).toMatch(/warning: only about \d+ distinct/);
  expect(results.wide.distinct).toBeGreaterThan(1500);
  expect(describeProbe(results.wide)).not.toContain('warning');
});

test('each size class makes up for its own skipped inputs', () => {
  expect(results.large_and_skipping.status).toBe('failed');
});

test('skipping does not hide how often the C misbehaves', () => {
  expect(results.misbehaves_and_skips).toMatchObject({
    status: 'inconclusive',
    reason: expect.stringContaining('shift'),
  });
});
