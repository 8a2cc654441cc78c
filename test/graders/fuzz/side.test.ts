import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastDigest } from '../../../graders/fuzz/digests.js';
import { inputAt } from '../../../graders/fuzz/inputs.js';
import { programsFor } from '../../../graders/fuzz/programs.js';
import { MOST_IN_A_REQUEST } from '../../../graders/fuzz/protocol.js';
import { openSides } from '../../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../../graders/fuzz/time-limits.js';
import { fixture } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';
import { holds } from '../../support/properties.js';

test('a side that is closed at any moment of its start leaves nothing waiting', async () => {
  const programs = programsFor((await graderFor(fixture('varint'))).setup, 'zigzag');
  const outcomes = new Set();
  for (let round = 0; round < 200; round++) {
    const sides = openSides(programs);
    const outcome = sides.run('plain', { inputs: [[]], limit: BATCH_LIMIT }).then(
      () => 'answered',
      (error) => error.name,
    );
    if (round > 0) await sleep(round % 8);
    sides[Symbol.dispose]();
    outcomes.add(await outcome);
  }
  expect(outcomes).toContain('EvaluatorError');
});

test('a fork answers the largest request to its end, and its last input as it does alone', async () => {
  const grader = await graderFor(fixture('varint'));
  using sides = openSides(programsFor(grader.setup, 'zigzag'));
  const { material } = grader.studyOf('zigzag').guide;
  const sizes = { shortest: 0, longest: 64 };
  const batch = { origin: 'bulk', material, seed: 1n, sizes, first: 0, count: MOST_IN_A_REQUEST };
  const whole = await sides.run('plain', { inputs: [batch], limit: BATCH_LIMIT });
  const alone = await sides.run('plain', { inputs: [inputAt(batch, batch.count - 1)], limit: BATCH_LIMIT });
  expect(whole.ending).toBeNull();
  expect(lastDigest(whole)).toBe(lastDigest(alone));
});

test("a request's work is that of its inputs, whatever the side has read or answered before", async () => {
  const grader = await graderFor(fixture('varint'));
  using sides = openSides(programsFor(grader.setup, 'zigzag'));
  const { material } = grader.studyOf('zigzag').guide;
  const batch = { origin: 'bulk', material, seed: 1n, sizes: { shortest: 0, longest: 64 }, first: 0 };
  const works = [];
  for (const count of [1, 100, 1]) {
    works.push((await sides.run('exploring', { inputs: [{ ...batch, count }], limit: BATCH_LIMIT })).work);
  }
  // The probe makes one draw, which is 8 units, and compares nothing.
  expect(works).toEqual([8, 800, 8]);
});

test('the digests are held back only where all are there, with the fingerprint that is expected', async () => {
  const grader = await graderFor(fixture('varint'));
  using sides = openSides(programsFor(grader.setup, 'zigzag'));
  const { material } = grader.studyOf('zigzag').guide;
  const batch = { origin: 'bulk', material, seed: 1n, sizes: { shortest: 0, longest: 64 }, first: 0, count: 100 };
  const request = { inputs: [batch], limit: BATCH_LIMIT };
  const { digests, fingerprint } = await sides.run('plain', request);
  expect(await sides.runExpecting('plain', { ...request, expected: fingerprint })).toBeUndefined();
  expect(await sides.runExpecting('plain', { ...request, expected: fingerprint ^ 1n })).toMatchObject({ digests });

  const overflowing = { ...request, inputs: [{ ...batch, count: MOST_IN_A_REQUEST + 1 }] };
  const { fingerprint: ofThoseThatFit } = await sides.run('plain', overflowing);
  const cutShort = await sides.runExpecting('plain', { ...overflowing, expected: ofThoseThatFit });
  expect(cutShort.ending).not.toBeNull();
});

test('a side draws the very tape that it is sent', async () => {
  const grader = await graderFor(fixture('varint'));
  using ofBytes = openSides(programsFor(grader.setup, 'decode'));
  using ofInts = openSides(programsFor(grader.setup, 'zigzag'));
  const drawn = async (sides, draw) =>
    (await sides.run('plain', { inputs: [[draw]], limit: BATCH_LIMIT, observe: 'last' })).draws;
  await holds(fc.uint8Array({ maxLength: 16 }), fc.bigInt(0n, 2n ** 32n - 1n), async (bytes, code) => {
    expect(await drawn(ofBytes, { type: 'bytes', value: bytes })).toMatchObject([
      { name: 'in', value: Buffer.from(bytes) },
    ]);
    expect(await drawn(ofInts, { type: 'int', value: code })).toMatchObject([{ name: 'code', value: code }]);
  });
});
