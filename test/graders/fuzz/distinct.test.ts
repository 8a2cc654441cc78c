import { expect, test } from 'vitest';
import { answerBatch } from '../../../graders/fuzz/answers.js';
import { emptySketch, estimateDistinct, mergeSketch } from '../../../graders/fuzz/distinct.js';
import { listedBatches } from '../../../graders/fuzz/plan.js';
import { programsFor } from '../../../graders/fuzz/programs.js';
import { openSides } from '../../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../../graders/fuzz/time-limits.js';
import { fixture } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';

test('merged sketches count what overlaps once, to within three standard errors', async () => {
  const grader = await graderFor(fixture('varint'));
  using sides = openSides(programsFor(grader.setup, 'zigzag'));
  for (const count of [10, 3000, 500_000]) {
    const total = emptySketch();
    for (const [first, end] of [
      [0, count * 0.7],
      [count * 0.2, count],
    ]) {
      for (const batch of listedBatches(grader.studyOf('zigzag').guide, 'numbered', first, end)) {
        mergeSketch(total, (await answerBatch(sides, 'plain', batch, BATCH_LIMIT)).sketch);
      }
    }
    expect(Math.abs(estimateDistinct(total) / count - 1)).toBeLessThan(0.07);
  }
});
