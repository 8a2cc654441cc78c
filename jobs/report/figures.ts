import { amountMean, type Estimate, FEWEST_AMOUNTS, meanShare } from '../../scores/estimate.js';
import { groupBy, mean } from '../../system/collections.js';
import { count } from '../../system/text.js';
import type { Figure } from './schema.js';
import type { Scored } from './select.js';

/** The mean over corpora of each one's mean, so that a corpus weighs the same however often it was tried. */
export function shareOf(attempts: Scored[], measure: (attempt: Scored) => number): Figure {
  if (attempts.length === 0) return missing(attempts, 'no attempt is scored');
  return figureOf(attempts, meanShare(meansOf(attempts, measure)));
}

/** The same for what has no upper bound. */
export function amountOf(attempts: Scored[], measure: (attempt: Scored) => number): Figure {
  const means = meansOf(attempts, measure);
  const estimate = amountMean(means);
  if ('low' in estimate) return figureOf(attempts, estimate);
  const why = means.length < FEWEST_AMOUNTS ? `it takes ${FEWEST_AMOUNTS} corpora` : 'every corpus gave the same';
  return { ...missing(attempts, `no interval, as ${why}`), value: estimate.value };
}

/** The figure of those attempts whose `what` is known. It says how many are not. */
export function whereKnown(
  attempts: Scored[],
  what: 'tokens' | 'turns' | 'seconds' | 'cost',
  figure: (known: Scored[]) => Figure,
): Figure {
  const known = attempts.filter(({ result }) => result[what] !== null);
  if (known.length === 0) return missing(known, `no attempt recorded its ${what}`);
  const unknown = attempts.length - known.length;
  return noting(figure(known), unknown > 0 && `leaves out ${count(unknown, 'attempt')} of unknown ${what}`);
}

/** For one attempt. */
export function spending(attempts: Scored[], what: 'tokens' | 'cost'): Figure {
  return whereKnown(attempts, what, (known) => amountOf(known, ({ result }) => result[what] ?? 0));
}

export function figureOf(attempts: Scored[], { value, low, high }: Estimate): Figure {
  return { ...missing(attempts, ''), value, interval: { low, high }, note: null };
}

export function missing(attempts: Scored[], note: string): Figure {
  const corpora = new Set(attempts.map(({ corpus }) => corpus)).size;
  return { value: null, interval: null, corpora, attempts: attempts.length, note };
}

export function noting(figure: Figure, note: string | false): Figure {
  return note ? { ...figure, note: figure.note ? `${figure.note}; ${note}` : note } : figure;
}

export function estimateOf({ value, interval }: Figure): Estimate | undefined {
  return value === null || interval === null ? undefined : { value, ...interval };
}

/** One for each corpus, in the order of their names. */
export function meansOf(attempts: Scored[], measure: (attempt: Scored) => number): number[] {
  return byCorpus(attempts).map(([, own]) => mean(own.map(measure)));
}

export function byCorpus(attempts: Scored[]): [string, Scored[]][] {
  return [...groupBy(attempts, ({ corpus }) => corpus)].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function corporaOf(attempts: Scored[]): string[] {
  return byCorpus(attempts).map(([corpus]) => corpus);
}
