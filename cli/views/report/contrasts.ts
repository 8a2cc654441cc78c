import { COMBINATIONS } from '../../../authoring/mutate/recipe.js';
import type { AroundCutoff, Contrast, Drop, Report } from '../../../jobs/report/schema.js';
import { FEWEST_PAIRS } from '../../../scores/permutation.js';
import { groupBy } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import { gap, listed, nOf, pValue, share, shortName } from './cells.js';
import type { Section } from './render.js';

const SIGNIFICANT = 0.05;

const TOO_FEW_PAIRS = `a test needs ${FEWEST_PAIRS} corpora on both sides`;

export function comparisonSection({ comparison }: Report): Section[] {
  if (!comparison) return [];
  const { a, b, contrasts, unpaired } = comparison;
  const [first] = contrasts as [Contrast];
  const { corpora } = first.difference;
  const title = `${a} against ${b}`;
  if (corpora === 0) return [{ title, notes: ['There is no corpus at which both have a scored attempt.'] }];
  const verdicts = groupBy(contrasts, ({ difference, p }) =>
    isSignificant(p)
      ? `${(difference.value ?? 0) > 0 ? a : b} is ahead on these corpora by more than chance explains`
      : 'chance could explain the difference',
  );
  const notes = [
    `Paired over ${corporaText(corpora)}, with ${first.a.attempts} and ${count(first.b.attempts, 'attempt')}. Differences are in percentage points.`,
    unpaired.length > 0 && `Left out, since only one of them has it: ${listed(unpaired)}.`,
    ...(first.p === null
      ? [`There are too few corpora to tell: ${TOO_FEW_PAIRS}.`]
      : [...verdicts].map(([verdict, alike]) => `In ${alike.map(({ measure }) => measure).join(', ')}: ${verdict}.`)),
    whyTheyDisagree(contrasts),
  ];
  const rows = contrasts.map((each) => [
    each.measure,
    share(each.a),
    share(each.b),
    gap(each.difference),
    pValue(each.p),
  ]);
  return [{ title, header: ['measure', a, b, 'difference', 'p'], rows, notes }];
}

/** One for each entrant. */
export function dropSections(title: string, all: Drop[]): Section[] {
  return [...groupBy(all, ({ entrant }) => entrant)].map(([entrant, drops]): Section => {
    const shown = drops.flatMap(({ contrasts }) => contrasts.filter(hasBothSides));
    const unpaired = [...new Set(drops.flatMap((drop) => drop.unpaired))];
    return {
      title: `${title}: ${entrant}`,
      header: ['operators', 'measure', 'n', 'original', 'variant', 'drop', 'p'],
      labels: 2,
      rows: drops.flatMap(({ operators, contrasts }) =>
        contrasts.map(({ measure, a, b, difference, p }, index) => [
          index === 0 ? recipeOf(operators) : '',
          measure,
          nOf(b),
          share(a),
          share(b),
          gap(difference),
          pValue(p),
        ]),
      ),
      notes: [
        shown.length > 0 && 'The drop is original less variant in percentage points, over the corpora that have both.',
        shown.some(({ p }) => p === null) && `Where p is missing there are too few corpora to tell: ${TOO_FEW_PAIRS}.`,
        whyTheyDisagree(shown),
        unpaired.length > 0 &&
          `Variants of ${listed(unpaired)} have no scored attempt at the original to be paired with.`,
      ],
    };
  });
}

export function cutoffSection(title: string, all: AroundCutoff[]): Section[] {
  if (all.length === 0) return [];
  const rows = all.flatMap(({ entrant, cutoff, contrasts }) =>
    contrasts
      .filter(hasBothSides)
      .map(({ measure, a, b, difference, p }, index) => [
        ...(index === 0 ? [shortName(entrant), cutoff ?? ''] : ['', '']),
        measure,
        `${a.corpora}+${b.corpora}`,
        share(a),
        share(b),
        gap(difference),
        pValue(p),
      ]),
  );
  const without = all.filter(({ cutoff }) => cutoff === null).map(({ entrant }) => entrant);
  const notes = [
    rows.length > 0 &&
      'n is the corpora before + after. Memory would show as a gap above 0 with a small p (one-sided). So would newer corpora that are harder.',
    whyTheyDisagree(all.flatMap(({ contrasts }) => contrasts)),
    ...all.map(tooFewAround),
    without.length > 0 &&
      `No cutoff is known for ${listed(without)}. Give "cutoff" in the models file, or --cutoff MODEL=YYYY-MM.`,
  ];
  const header = ['entrant', 'cutoff', 'measure', 'n', 'before', 'after', 'gap', 'p'];
  return [{ title, header, rows, labels: 3, notes }];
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

function recipeOf(operators: string[]): string {
  const spelled = operators.join('+');
  return [...COMBINATIONS].find(([, each]) => each.join('+') === spelled)?.[0] ?? spelled;
}

function isSignificant(p: number | null): boolean {
  return p !== null && p <= SIGNIFICANT;
}

function hasBothSides({ difference }: Contrast): boolean {
  return difference.value !== null;
}

function corporaText(amount: number): string {
  return amount === 1 ? '1 corpus' : `${amount} corpora`;
}
