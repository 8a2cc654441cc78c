import { FEWEST_PAIRS } from '../../../scores/permutation.js';
import { groupBy } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import type { AroundCutoff, Comparison, Contrast, Drop } from '../schema.js';
import { listed, type Notes } from './cells.js';

const SIGNIFICANT = 0.05;

const TOO_FEW_PAIRS = `a test needs ${FEWEST_PAIRS} corpora on both sides`;

export function comparisonNotes({ a, b, contrasts, unpaired }: Comparison): Notes {
  const [first] = contrasts as [Contrast];
  const { corpora } = first.difference;
  if (corpora === 0) return ['There is no corpus at which both have a scored attempt.'];
  const verdicts = groupBy(contrasts, ({ difference, p }) =>
    isSignificant(p)
      ? `${(difference.value ?? 0) > 0 ? a : b} is ahead on these corpora by more than chance explains`
      : 'chance could explain the difference',
  );
  return [
    `Paired over ${corporaText(corpora)}, with ${first.a.attempts} and ${count(first.b.attempts, 'attempt')}. Differences are in percentage points.`,
    unpaired.length > 0 && `Left out, since only one of them has it: ${listed(unpaired)}.`,
    ...(first.p === null
      ? [`There are too few corpora to tell: ${TOO_FEW_PAIRS}.`]
      : [...verdicts].map(([verdict, alike]) => `In ${alike.map(({ measure }) => measure).join(', ')}: ${verdict}.`)),
    whyTheyDisagree(contrasts),
  ];
}

export function dropNotes(drops: Drop[]): Notes {
  const shown = drops.flatMap(({ contrasts }) => contrasts.filter(hasBothSides));
  const unpaired = [...new Set(drops.flatMap((drop) => drop.unpaired))];
  return [
    shown.length > 0 && 'The drop is original less variant in percentage points, over the corpora that have both.',
    shown.some(({ p }) => p === null) && `Where p is missing there are too few corpora to tell: ${TOO_FEW_PAIRS}.`,
    whyTheyDisagree(shown),
    unpaired.length > 0 && `Variants of ${listed(unpaired)} have no scored attempt at the original to be paired with.`,
  ];
}

/** `how` is the other way in which the reader can give a cutoff. */
export function cutoffNotes(all: AroundCutoff[], how: string): Notes {
  const without = all.filter(({ cutoff }) => cutoff === null).map(({ entrant }) => entrant);
  return [
    all.some(({ contrasts }) => contrasts.some(hasBothSides)) &&
      'Memory would show as a gap above 0 with a small p (one-sided). So would newer corpora that are harder.',
    whyTheyDisagree(all.flatMap(({ contrasts }) => contrasts)),
    ...all.map(tooFewAround),
    without.length > 0 && `No cutoff is known for ${listed(without)}. Give "cutoff" in the models file, or ${how}.`,
  ];
}

function tooFewAround({ entrant, cutoff, contrasts: [first] }: AroundCutoff): string | false {
  if (!first || first.p !== null) return false;
  const [before, after] = [first.a.corpora, first.b.corpora];
  return `${entrant} has too few corpora to tell: ${before} released up to its cutoff of ${cutoff}, and ${after} after. Three on each side would do.`;
}

function whyTheyDisagree(contrasts: Contrast[]): string | false {
  return (
    contrasts.some(
      ({ p, difference: { interval } }) => isSignificant(p) && interval && interval.low * interval.high <= 0,
    ) && 'A p can be small while the interval holds 0, since the interval allows for corpora unlike any of these.'
  );
}

function isSignificant(p: number | null): boolean {
  return p !== null && p <= SIGNIFICANT;
}

export function hasBothSides({ difference }: Contrast): boolean {
  return difference.value !== null;
}

function corporaText(amount: number): string {
  return amount === 1 ? '1 corpus' : `${amount} corpora`;
}
