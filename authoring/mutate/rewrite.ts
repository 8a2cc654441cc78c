import type { Corpus } from '../../corpora/corpus.js';
import { nameSuffix } from '../../corpora/variant.js';
import type { OnActivity } from '../../graders/grader.js';
import { groupBy } from '../../system/collections.js';
import type { Toolchain } from '../../system/toolchain.js';
import { acceptedByClang } from './accepted.js';
import { readProject } from './c/project.js';
import { augmentConditions } from './operators/augment-conditions.js';
import { disguiseFiles } from './operators/disguise-files.js';
import { forToWhile } from './operators/for-to-while.js';
import type { Operator } from './operators/operator.js';
import { renameRandom, renameSequential } from './operators/rename.js';
import { stripComments } from './operators/strip-comments.js';
import { unfoldConstants } from './operators/unfold-constants.js';
import { seededRandom } from './random.js';
import type { OperatorName } from './recipe.js';
import { Unchanged } from './refusal.js';

/** How many sites an operator rewrote, and how many it skipped for each reason. */
export type Tally = { operator: OperatorName; rewritten: number; skipped: Record<string, number> };

const OPERATOR_NAMED: Record<OperatorName, Operator> = {
  'augment-conditions': augmentConditions,
  'for-to-while': forToWhile,
  'unfold-constants': unfoldConstants,
  'rename-sequential': renameSequential,
  'rename-random': renameRandom,
  'strip-comments': stripComments,
  'disguise-files': disguiseFiles,
};

/** Applies the operators in turn. The result compiles, but has not been run, and still has the original's hash. */
export async function rewrite(
  original: Corpus,
  { operators, seed }: { operators: OperatorName[]; seed: number },
  toolchain: Toolchain,
  onActivity?: OnActivity,
): Promise<{ corpus: Corpus; sites: Tally[] }> {
  let corpus = original;
  const sites: Tally[] = [];
  for (const operator of operators) {
    onActivity?.(`applying ${operator} to ${original.name}`);
    const project = await readProject(corpus, toolchain);
    const rewriting = await OPERATOR_NAMED[operator](project, seededRandom([operator, seed]));
    const result = await acceptedByClang(project, rewriting);
    const reasons = [...groupBy(result.skipped, (reason) => reason)].map(([reason, all]) => [reason, all.length]);
    sites.push({ operator, rewritten: result.rewritten, skipped: Object.fromEntries(reasons) });
    corpus = result.corpus;
  }
  if (sites.every(({ rewritten }) => rewritten === 0))
    throw new Unchanged(`${operators.join('+')} changes nothing in ${original.name}.`);
  return { corpus: { ...corpus, name: corpus.name + nameSuffix({ operators, seed }) }, sites };
}
