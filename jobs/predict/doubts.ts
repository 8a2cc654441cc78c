import type { Validation } from '../../scores/predict/leave-one-out.js';
import { type Prediction, passingFraction } from '../../scores/predict/prediction.js';
import type { Item } from '../../scores/predict/weights.js';
import { sum } from '../../system/collections.js';
import { count } from '../../system/text.js';
import type { Evidence } from './evidence.js';
import type { Source } from './sources.js';

/** Two corpora are the fewest that show how much corpora differ. */
const FEWEST = { corpora: 2, functions: 10, targetFunctions: 5, effectiveSize: 20 };

/** What is missing, if there is too little to predict from. */
export function shortage({ entrant, sources, target }: Evidence): string | undefined {
  if (target?.functions.length === 0) return `It takes a target with code in scope, and ${target.name} has none.`;
  const isOneLeftOut = target === undefined;
  const needed = FEWEST.corpora + Number(isOneLeftOut);
  const kind = isOneLeftOut ? 'independent corpora' : 'independent corpora besides the target';
  if (sources.length < needed) {
    const has = sources.length === 0 ? 'none' : `${sources.length} (${sources.map(({ name }) => name).join(', ')})`;
    return `It takes graded attempts at ${needed} ${kind}, and ${entrant} has ${has}.`;
  }
  const sizes = sources.map(({ functions }) => functions.length);
  const functions = sum(sizes) - (isOneLeftOut ? Math.max(...sizes) : 0);
  if (functions >= FEWEST.functions) return undefined;
  const where = isOneLeftOut ? ' once its largest corpus is left out' : '';
  return `It takes ${FEWEST.functions} graded functions, and ${entrant} has ${functions}${where}.`;
}

export function sameness(items: Item[]): string | undefined {
  const [first = [], ...others] = items.map(({ embedding }) => embedding);
  const differ = others.some((other) => other.some((value, index) => Math.abs(value - (first[index] ?? 0)) > 1e-9));
  return differ ? undefined : 'It takes embeddings that tell functions apart, and this model gives all the same one.';
}

/** Why not to rely on an estimate. */
export function warningsOf({ effectiveSize, influence }: Prediction, sources: Source[], target: Item[]): string[] {
  const fractions = sources.map(({ functions }) => passingFraction(functions));
  const leading = sources.length > FEWEST.corpora && sources[influence.findIndex((share) => share > 0.5)];
  return [
    effectiveSize < FEWEST.effectiveSize &&
      `The effective sample size is under ${FEWEST.effectiveSize}: a few functions decide the estimate.`,
    leading && `Over half of the estimate rests on one corpus, ${leading.name}.`,
    Math.max(...fractions) - Math.min(...fractions) < 1e-9 &&
      'Every source has the same passing fraction, so the interval cannot show how much corpora differ.',
    target.length < FEWEST.targetFunctions &&
      `The target has only ${count(target.length, 'function')}, which say little of what its code is like.`,
  ].filter((warning) => typeof warning === 'string');
}

export function validationWarnings({ corpora }: Validation): string[] {
  const low = corpora.filter(({ effectiveSize }) => effectiveSize < FEWEST.effectiveSize).length;
  if (low === 0) return [];
  return [`The effective sample size is under ${FEWEST.effectiveSize} for ${low} of the ${corpora.length} corpora.`];
}
