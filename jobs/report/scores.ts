import { meanShare } from '../../scores/estimate.js';
import { passAtK } from '../../scores/pass-at-k.js';
import { count } from '../../system/text.js';
import type { Field } from './field.js';
import { byCorpus, figureOf, missing, noting, shareOf } from './figures.js';
import { isFast, isSolved, MEASURES } from './measures.js';
import type { Figure, Scores } from './schema.js';
import type { Scored } from './select.js';

export function scoresOf(attempts: Scored[], { ks, timed }: Field): Scores {
  const timedAttempts = attempts.filter(({ corpus }) => timed.has(corpus));
  return {
    solved: shareOf(attempts, MEASURES.solved),
    passAtK: ks.map((k) => ({ k, ...atK(attempts, k, isSolved) })),
    optAtK: ks.map((k) => ({ k, ...optAtK(timedAttempts, k) })),
    translated: shareOf(attempts, MEASURES.translated),
    compiling: shareOf(attempts, MEASURES.compiling),
    passing: shareOf(attempts, MEASURES.passing),
    safe: shareOf(attempts, MEASURES.safe),
  };
}

function optAtK(attempts: Scored[], k: number): Figure {
  if (attempts.length === 0) return missing(attempts, 'there is no workload to time');
  const untimed = attempts.filter((attempt) => isSolved(attempt) && attempt.outcome.speed === null).length;
  return noting(
    atK(attempts, k, isFast),
    untimed > 0 && `counts as not fast ${count(untimed, 'solve')} that could not be timed`,
  );
}

/** Undefined if it is for any corpus, since a mean of the rest would be of other corpora than the row's. */
function atK(attempts: Scored[], k: number, isSuccess: (attempt: Scored) => boolean): Figure {
  const chances: number[] = [];
  for (const [corpus, own] of byCorpus(attempts)) {
    const chance = passAtK(own.length, own.filter(isSuccess).length, k);
    if (chance === undefined) {
      return missing(attempts, `needs ${k} scored attempts at each corpus, and ${corpus} has ${own.length}`);
    }
    chances.push(chance);
  }
  return figureOf(attempts, meanShare(chances));
}
