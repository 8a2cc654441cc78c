import type { Corpus } from '../../corpora/corpus.js';
import { setupOf } from '../../graders/fuzz/programs.js';
import { buildCorpus, type Grader, type Machinery, type OnActivity } from '../../graders/grader.js';
import { checkSanitizers } from '../../graders/oracle/canary.js';
import { hasEffect } from '../../graders/rules/effects.js';

/** A corpus that is built. It is not surveyed as for a grade, which can take long on a probe that is unfit. */
export type Subject = Pick<Grader, 'corpus' | 'staged' | 'analysis' | 'setup' | 'workers'>;

export async function buildSubject(
  corpus: Corpus,
  { toolchain, workers }: Machinery,
  onActivity?: OnActivity,
): Promise<Subject> {
  const { staged, analysis, symbols, oracle } = await buildCorpus(corpus, toolchain, onActivity);
  await checkSanitizers(toolchain);
  return {
    corpus,
    staged,
    analysis,
    workers,
    setup: setupOf(corpus, oracle, toolchain.sandbox, hasEffect(symbols, 'programs')),
  };
}
