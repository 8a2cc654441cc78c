import { byCorpus } from './figures.js';
import type { Axis, Report } from './schema.js';
import type { Entry } from './select.js';

/** What all the translators of a report are measured by alike. */
export type Field = {
  ks: number[];
  axis: Axis;
  /** By corpus. It has none where no attempt's spending is known. */
  horizons: Map<string, number>;
  /** The corpora that have workloads. */
  timed: Set<string>;
};

export function fieldOf(entries: Entry[], { curve: axis, horizon }: Report['options'], ks?: number[]): Field {
  const corpora = byCorpus(entries.flatMap(({ originals }) => originals));
  const horizons = new Map<string, number>();
  for (const [corpus, attempts] of corpora) {
    const spent = attempts.flatMap(({ result }) => result[axis] ?? []);
    if (spent.length > 0) horizons.set(corpus, horizon ?? spent.reduce((a, b) => Math.max(a, b)));
  }
  const timed = corpora.filter(([, all]) =>
    all.some(({ result, outcome }) => result.corpus.workloads || outcome.speed),
  );
  return {
    ks: [...new Set(ks ?? [1, largestK(entries)])].sort((a, b) => a - b),
    axis,
    horizons,
    timed: new Set(timed.map(([corpus]) => corpus)),
  };
}

/** The largest for which at least half of the entrants with repeats have enough attempts. */
function largestK(entries: Entry[]): number {
  const repeats = entries
    .map(({ originals }) => Math.min(...byCorpus(originals).map(([, own]) => own.length)))
    .filter((fewest) => fewest > 1 && Number.isFinite(fewest));
  return repeats.sort((a, b) => a - b)[repeats.length >> 1] ?? 1;
}
