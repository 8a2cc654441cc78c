import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simplify } from '../../../graders/fuzz/simplify.js';

const failingIf = (holds) => async (tape) => (holds(tape) ? tape : undefined);
const check = (property) => fc.assert(property, { seed: 1, numRuns: 50 });

test('an integer shrinks to the threshold, on either side of zero', () =>
  check(
    fc.asyncProperty(
      fc.bigInt(1n, 2n ** 62n),
      fc.bigInt(0n, 2n ** 62n - 1n),
      fc.constantFrom(1n, -1n),
      async (threshold, excess, sign) => {
        const start = [{ type: 'int', value: sign * (threshold + excess) }];
        const [{ value }] = await simplify(
          start,
          failingIf(([draw]) => draw.value * sign >= threshold),
        );
        expect(value).toBe(sign * threshold);
      },
    ),
  ));

test('bytes shrink to the part that matters', () =>
  check(
    fc.asyncProperty(fc.uint8Array({ maxLength: 300 }), fc.uint8Array({ maxLength: 300 }), async (before, after) => {
      const start = [{ type: 'bytes', value: Buffer.concat([before, Buffer.from('bug'), after]) }];
      const [{ value }] = await simplify(
        start,
        failingIf(([draw]) => Buffer.from(draw.value).includes('bug')),
      );
      expect(Buffer.from(value).toString()).toBe('bug');
    }),
  ));

test('it keeps its best so far when the budget is spent', async () => {
  let budget = 3;
  const stillFails = async (tape) => (budget-- <= 0 ? 'spent' : tape[0].value > 9n ? tape : undefined);
  expect(await simplify([{ type: 'int', value: 800n }], stillFails)).toEqual([{ type: 'int', value: 200n }]);
});
