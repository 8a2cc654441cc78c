import type { AroundCutoff, Contrast, Drop, Report } from '../../../jobs/report/schema.js';
import { FEWEST_PAIRS } from '../../../scores/permutation.js';
import { count } from '../../../system/text.js';
import { gap, listed, nOf, pValue, share } from './cells.js';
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
  const verdictOn = ({ measure, difference, p }: Contrast): string =>
    (p ?? 1) <= SIGNIFICANT
      ? `In ${measure}, ${(difference.value ?? 0) > 0 ? a : b} is ahead on these corpora by more than chance explains.`
      : `In ${measure}, chance could explain the difference.`;
  return [
    {
      title,
      header: ['measure', a, b, 'difference', 'p'],
      rows: contrasts.map((each) => [each.measure, share(each.a), share(each.b), gap(each.difference), pValue(each.p)]),
      notes: [
        `Paired over ${corporaText(corpora)}, with ${first.a.attempts} and ${count(first.b.attempts, 'attempt')}. Differences are in percentage points.`,
        ...(unpaired.length > 0 ? [`Left out, since only one of them has it: ${listed(unpaired)}.`] : []),
        ...(first.p === null ? [`There are too few corpora to tell: ${TOO_FEW_PAIRS}.`] : contrasts.map(verdictOn)),
      ],
    },
  ];
}

export function dropSection(title: string, drops: Drop[]): Section[] {
  if (drops.length === 0) return [];
  const rows = drops.flatMap(({ entrant, operators, contrasts }) =>
    contrasts.filter(hasBothSides).map((each) => {
      const sides = [share(each.a), share(each.b)].map((cell) => cell.replace(/ \(.*/, ''));
      return [
        entrant,
        operators.join('+'),
        each.measure,
        nOf(each.difference),
        ...sides,
        gap(each.difference),
        pValue(each.p),
      ];
    }),
  );
  const lacking = new Map<string, string[]>();
  for (const { entrant, unpaired } of drops) lacking.set(entrant, [...(lacking.get(entrant) ?? []), ...unpaired]);
  const notes = [
    rows.length > 0 &&
      'The drop is the original less the variant, in percentage points, over the corpora that have both.',
    drops.some(({ contrasts }) => contrasts.some((each) => hasBothSides(each) && each.p === null)) &&
      `Where p is missing there are too few corpora to tell: ${TOO_FEW_PAIRS}.`,
    ...[...lacking].map(
      ([entrant, corpora]) =>
        corpora.length > 0 &&
        `${entrant} has variants of ${listed([...new Set(corpora)])}, but no scored attempt at the original to pair them with.`,
    ),
  ];
  const header = ['entrant', 'operators', 'measure', 'n', 'original', 'variant', 'drop', 'p'];
  return [{ title, header, rows, labels: 3, notes: notes.filter((note) => note !== false) }];
}

export function cutoffSection(title: string, all: AroundCutoff[]): Section[] {
  if (all.length === 0) return [];
  const rows = all.flatMap(({ entrant, cutoff, contrasts }) =>
    contrasts
      .filter(hasBothSides)
      .map(({ measure, a, b, difference, p }) => [
        ...[entrant, measure, cutoff ?? '', nOf(a), share(a), nOf(b), share(b), gap(difference), pValue(p)],
      ]),
  );
  const without = all.filter(({ cutoff }) => cutoff === null).map(({ entrant }) => entrant);
  const notes = [
    rows.length > 0 &&
      'Memory would show as a gap above 0 with a small p (one-sided). So would newer corpora that are harder.',
    ...all.map(tooFewAround),
    without.length > 0 &&
      `No cutoff is known for ${listed(without)}. Give "cutoff" in the models file, or --cutoff MODEL=YYYY-MM.`,
  ];
  const header = ['entrant', 'measure', 'cutoff', 'n', 'before', 'n', 'after', 'gap', 'p'];
  return [{ title, header, rows, labels: 2, notes: notes.filter((note) => note !== false) }];
}

function tooFewAround({ entrant, cutoff, contrasts: [first] }: AroundCutoff): string | false {
  if (!first || first.p !== null) return false;
  const [before, after] = [first.a.corpora, first.b.corpora];
  return `${entrant} has too few corpora to tell: ${before} released up to its cutoff of ${cutoff}, and ${after} after. Three on each side would do.`;
}

function hasBothSides({ difference }: Contrast): boolean {
  return difference.value !== null;
}

function corporaText(amount: number): string {
  return amount === 1 ? '1 corpus' : `${amount} corpora`;
}
