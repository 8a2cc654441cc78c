import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { programsFor } from '../../../graders/fuzz/programs.js';
import { openSides } from '../../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../../graders/fuzz/time-limits.js';
import { fixture } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';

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
