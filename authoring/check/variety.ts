import { answerBatch } from '../../graders/fuzz/answers.js';
import { countDigests } from '../../graders/fuzz/digests.js';
import { estimateDistinct } from '../../graders/fuzz/distinct.js';
import type { Batch } from '../../graders/fuzz/inputs.js';
import { type Plan, planBatches } from '../../graders/fuzz/plan.js';
import { compareEvery } from '../../graders/fuzz/rounds.js';
import type { Sides } from '../../graders/fuzz/side.js';
import { addTally, emptyTally, type Tally } from '../../graders/fuzz/tally.js';
import { BATCH_LIMIT } from '../../graders/fuzz/time-limits.js';
import type { Measured } from './report.js';
import { bearableInputs, type Sampling } from './sampling.js';

const WORK = 2e8;
const FEWEST = 64;

/** Repeats grow with the count, so this draws as near to the probe's own as it can afford, on the plain build alone. */
export async function measureVariety(sides: Sides, { probe, guide, sample }: Sampling): Promise<Measured['variety']> {
  const affordable = Math.max(FEWEST, Math.floor(WORK / (guide.costs[0] ?? 1)));
  const count = Math.min(probe.inputs, affordable, bearableInputs(sample));
  const plan: Plan = { guide, seed: 0, label: `${probe.name} variety`, count, isThrifty: true };

  const every = await compareEvery((batches) => answerAll(sides, batches), plan);
  if (every.isExhaustive) return { inputs: every.inputs, distinct: every.inputs, exhaustive: true };
  const { inputs, sketch } = await answerAll(sides, planBatches(plan));
  const distinct = Math.min(inputs, estimateDistinct(sketch));
  // A grade will count through what was too dear to here. The product so far is only a lower bound, so repeats must agree.
  return { inputs, distinct, exhaustive: every.product <= probe.inputs && distinct < inputs / 2 };
}

async function answerAll(sides: Sides, batches: Batch[]): Promise<Tally> {
  const tally = emptyTally();
  for (const batch of batches) {
    const { digests, unanswered, sketch, product } = await answerBatch(sides, 'plain', batch, BATCH_LIMIT);
    addTally(tally, { inputs: countDigests(digests).inputs - unanswered.size, sketch, product });
  }
  return tally;
}
