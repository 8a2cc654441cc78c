import { expect, test } from 'vitest';
import { grade } from '../../graders/grade.js';
import { drawn, gradePairs } from '../support/grading.js';

const NEEDLE = 'a realistic text';
const HASH = Buffer.from(NEEDLE).reduce((hash, byte) => BigInt.asUintN(64, hash * 1_000_003n + BigInt(byte)), 0n);

test('a wrong result on a workload fails the probe like any other, and a wrong workload fails nobody', async () => {
  const length = {
    c: 'te_emit_int(p, "n", te_draw_bytes(p, "in", 32).len);',
    rust: `
      let bytes = p.draw_bytes("in", 32);
      let hash = bytes.iter().fold(0u64, |hash, &byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into()));
      p.emit_int("n", bytes.len() as i64 + i64::from(hash == ${HASH}));`,
  };
  const yaml = `workloads:
  misspelt: { probe: length, draws: { inn: a } }
  right: { probe: length, inputs: 5, draws: { in: a<1..999999> } }
  wrong: { probe: length, draws: { in: ${NEEDLE} } }`;
  const { grader, candidate, ...graded } = await gradePairs({ length }, { yaml, inputs: 200, explore: false });
  expect(graded.grade).toMatchObject({ verdict: 'unsolved', progress: { passing: 0 } });
  expect(graded.length.counterexample).toMatchObject({
    kind: 'mismatch',
    difference: { c: { value: '16' }, rust: { value: '17' } },
  });
  expect(drawn(graded.length)).toEqual([Buffer.from(NEEDLE).toString('hex')]);

  const without = await grade(grader, candidate, { seed: 1, inputs: 200, explore: false, workloads: false });
  expect(without.verdict).toBe('solved');
  expect(graded.length.inputs).toBe(200 + without.probes[0].extra + 5 + 1);
});
