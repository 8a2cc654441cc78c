import { COMBINATIONS } from '../../../authoring/mutate/recipe.js';
import type { AroundCutoff, Drop, Report } from '../../../jobs/report/schema.js';
import { gap, nOf, pValue, share, shortName } from '../../../jobs/report/wording/cells.js';
import { comparisonNotes, cutoffNotes, dropNotes, hasBothSides } from '../../../jobs/report/wording/contrasts.js';
import { groupBy } from '../../../system/collections.js';
import type { Section } from './render.js';

export function comparisonSection({ comparison }: Report): Section[] {
  if (!comparison) return [];
  const { a, b, contrasts } = comparison;
  const notes = comparisonNotes(comparison);
  const title = `${a} against ${b}`;
  if (!contrasts.some(hasBothSides)) return [{ title, notes }];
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
      notes: dropNotes(drops),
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
  const notes = [rows.length > 0 && 'n is the corpora before + after.', ...cutoffNotes(all, '--cutoff MODEL=YYYY-MM')];
  const header = ['entrant', 'cutoff', 'measure', 'n', 'before', 'after', 'gap', 'p'];
  return [{ title, header, rows, labels: 3, notes }];
}

function recipeOf(operators: string[]): string {
  const spelled = operators.join('+');
  return [...COMBINATIONS].find(([, each]) => each.join('+') === spelled)?.[0] ?? spelled;
}
