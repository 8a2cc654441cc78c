import type { Corpus } from '../../corpora/corpus.js';
import type { OnActivity } from '../../graders/grader.js';
import { groupBy } from '../../system/collections.js';
import type { Toolchain } from '../../system/toolchain.js';
import { readProject } from './c/project.js';
import { augmentConditions } from './operators/augment-conditions.js';
import type { Operator } from './operators/operator.js';
import { unfoldConstants } from './operators/unfold-constants.js';
import { seededRandom } from './random.js';
import type { OperatorName } from './recipe.js';
import { Refusal } from './refusal.js';

/** How many sites an operator rewrote, and how many it skipped for each reason. */
export type Tally = { operator: OperatorName; rewritten: number; skipped: Record<string, number> };

const OPERATOR_NAMED: Partial<Record<OperatorName, Operator>> = {
  'augment-conditions': augmentConditions,
  'unfold-constants': unfoldConstants,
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
    const rewriting = await OPERATOR_NAMED[operator]?.(
      await readProject(corpus, toolchain),
      seededRandom([operator, seed]),
    );
    if (!rewriting) throw new Refusal(`${operator} is not written yet.`);
    corpus = rewriting.apply(() => true);
    const reasons = [...groupBy(rewriting.skipped, (reason) => reason)].map(([reason, all]) => [reason, all.length]);
    sites.push({ operator, rewritten: rewriting.sites, skipped: Object.fromEntries(reasons) });
  }
  const recipe = operators.join('+');
  if (sites.every(({ rewritten }) => rewritten === 0))
    throw new Refusal(`${recipe} changes nothing in ${original.name}.`);
  return { corpus: { ...corpus, name: `${corpus.name}.${recipe}.seed${seed}` }, sites };
}
