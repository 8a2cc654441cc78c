import type { Attempt } from '../../server/attempts/schema.js';
import type { Both } from './sides.js';

/** Why a difference between the two may not be their agents' doing. */
export function caveatsOn({ a, b }: Both): string[] {
  if (a.id === b.id) return ['Both sides are the same attempt.'];
  const [first, second] = [a, b].map(({ grade }) => grade?.provenance.evaluator);
  return [
    onCorpora(a, b),
    (a.agent === 'predict-output') !== (b.agent === 'predict-output') &&
      'One predicts outputs and the other translates, so their scores measure different things.',
    first !== undefined &&
      second !== undefined &&
      first !== second &&
      `Different versions of the evaluator graded them: ${first} for A, and ${second} for B.`,
  ].filter((caveat) => typeof caveat === 'string');
}

function onCorpora(a: Attempt, b: Attempt): string | undefined {
  const [first, second] = [originOf(a), originOf(b)];
  if (first.name !== second.name) {
    return `The corpora differ: A is on ${a.corpus}, and B on ${b.corpus}. Their figures are of different C.`;
  }
  if (first.hash !== second.hash) {
    return `The versions of ${first.name} differ: A has ${first.hash.slice(0, 12)}, and B ${second.hash.slice(0, 12)}. The C or its probes changed between them.`;
  }
  if (a.corpus === b.corpus && versionOf(a) === versionOf(b)) return undefined;
  const [left, right] = [a, b].map(({ corpus, assignment }) =>
    assignment.corpus.variant ? `the variant ${corpus}` : `${corpus} itself`,
  );
  return `The corpora differ: A is on ${left}, and B on ${right}. They behave alike, but are written differently.`;
}

/** A later grade may be on a later version than the one that was assigned. */
function versionOf({ grade, assignment }: Attempt): string {
  return grade?.provenance.corpusHash ?? assignment.corpus.hash;
}

/** Its corpus, or the one that its variant was made from. */
function originOf(attempt: Attempt): { name: string; hash: string } {
  const { variant } = attempt.assignment.corpus;
  if (!variant) return { name: attempt.corpus, hash: versionOf(attempt) };
  return { name: variant.of, hash: attempt.grade?.provenance.originalHash ?? variant.hash };
}
