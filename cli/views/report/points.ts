import type { Report } from '../../../jobs/report/schema.js';
import { decimal, share, UNKNOWN } from '../../../jobs/report/wording/cells.js';
import { marked } from '../../../jobs/report/wording/entrants.js';
import type { Section } from './render.js';

export function pointsSections({ points, corpora, leaderboard }: Report): Section[] {
  const names = new Map(leaderboard.map((row) => [row.entrant, marked(row)]));
  return [
    {
      title: 'Dynamic Points',
      header: ['entrant', 'corpora', 'solved', 'points'],
      rows: points.map(({ entrant, points: total, solved }) => [
        names.get(entrant) ?? entrant,
        String(total.corpora),
        String(solved.length),
        decimal(total),
      ]),
      notes: [
        'The first scored attempt at a corpus counts. A solve earns base points × measured difficulty, and up to 1 for speed.',
        points.length === 1 && 'Points compare entrants, and there is only one.',
      ],
    },
    {
      title: 'Corpora',
      header: ['corpus', 'released', 'stated', 'base points', 'solvers', 'measured difficulty'],
      rows: corpora.map(({ name, released, difficulty, basePoints, solvers, entrants, measuredDifficulty }) => [
        name,
        released,
        difficulty ?? UNKNOWN,
        String(basePoints),
        `${solvers} of ${entrants.length}`,
        share(measuredDifficulty),
      ]),
      notes: ['Measured difficulty is the share of its entrants whose first scored attempt did not solve it.'],
    },
  ];
}

export function byCorpusSection({ corpora }: Report): Section {
  return {
    title: 'By corpus',
    header: ['corpus', 'entrant', 'solves', 'solved', 'passing'],
    labels: 2,
    rows: corpora.flatMap(({ name, entrants }) =>
      entrants.map(({ entrant, solves, solved, passing }) => [
        name,
        entrant,
        `${solves} of ${solved.attempts}`,
        share(solved),
        share(passing),
      ]),
    ),
    notes: ['These intervals are over attempts, and say nothing of any other corpus.'],
  };
}
