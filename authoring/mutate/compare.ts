import { join } from 'node:path';
import { stage } from '../../corpora/compile.js';
import type { Corpus } from '../../corpora/corpus.js';
import { describeDifference, describeDraws } from '../../graders/describe.js';
import { fuzz } from '../../graders/fuzz/fuzz.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { type Machinery, type OnActivity, prepareGrader } from '../../graders/grader.js';
import { cachedFlavour, FLAVOURS } from '../../graders/oracle/build.js';
import type { Counterexample } from '../../graders/result.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { indent } from '../../system/text.js';
import { budgetFor } from '../audit/budget.js';
import { Refusal } from './refusal.js';

/** What one probe agreed on: its pool, and so many inputs besides. `inconclusive` says why it was left out, if so. */
export type Compared = { name: string; pool: number; inputs: number; inconclusive?: string };

export const DEFAULT_INPUTS = 1000;

/** Fuzzes the variant's plain build against the original as it would a candidate, from the original's pools. */
export async function compareWithOriginal(
  original: Corpus,
  variant: Corpus,
  { inputs, onActivity }: { inputs: number; onActivity?: OnActivity },
  machinery: Machinery,
): Promise<Compared[]> {
  const { setup, studyOf, workers, toolchain } = await prepareGrader(original, machinery, onActivity);
  if (original.probes.every(({ name, final }) => !final || studyOf(name).inconclusive)) {
    throw new EvaluatorError(`Every final probe of ${original.name} is inconclusive. "corpus check" says why.`);
  }
  onActivity?.('building the variant');
  const build = await cachedFlavour(await stage(variant, toolchain), FLAVOURS.plain).catch((error: unknown) => {
    throw error instanceof InputError ? new Refusal(error.message) : error;
  });

  const compared: Compared[] = [];
  for (const probe of original.probes) {
    const { name } = probe;
    const { guide, inconclusive } = studyOf(name);
    if (inconclusive) {
      compared.push({ name, pool: 0, inputs: 0, inconclusive });
      continue;
    }
    onActivity?.(`comparing the variant with ${original.name} on ${name}`);
    const budget = budgetFor(probe, guide, { inputs });
    // Every variant gets the same inputs, so that the original answers them once.
    const plan = { guide, seed: 0, label: name, count: budget.inputs, longest: budget.longest ?? Infinity };
    const programs = { ...programsFor(setup, name, { candidate: join(build, name) }), isCandidateC: true };
    const { counterexample, inputs: agreed } = await fuzz(workers, programs, { plan });
    if (counterexample) {
      throw new Refusal(`${variant.name} differs from ${original.name} on ${name}:\n${describe(counterexample)}`);
    }
    compared.push({ name, pool: guide.poolSize, inputs: agreed });
  }
  return compared;
}

function describe({ kind, draws, difference, invocation }: Counterexample): string {
  const outcome = difference
    ? describeDifference(difference, ['original', 'variant'], invocation !== undefined)
    : [`The variant fails: ${kind}.`];
  return indent([...describeDraws(draws), ...outcome].join('\n'));
}
