import { FAST } from '../../../jobs/report/measures.js';
import type { Figure, Report, Standing } from '../../../jobs/report/schema.js';
import { decimal, dollars, nOf, tokens } from '../../../jobs/report/wording/cells.js';
import { isPredictor, LEGEND, notListed, unreadableAnswers } from '../../../jobs/report/wording/entrants.js';
import { compact } from '../../../system/figures.js';
import { type Column, entrantTable, titled, withErrored, withRanks } from './entrant-table.js';
import type { Section } from './render.js';

export function standingSections({ leaderboard, options: { curve, horizon }, entrants }: Report): Section[] {
  const ks = leaderboard[0]?.passAtK.map(({ k }) => k) ?? [];
  const atK = (title: string, field: 'passAtK' | 'optAtK'): Column<Standing>[] =>
    ks.map((k, index) => [`${title}@${k}`, (row) => row[field][index]]);
  const main = entrantTable(leaderboard, ({ solved }) => solved, [
    ['solved', ({ solved }) => solved],
    // pass@1 is the solve rate.
    ...atK('pass', 'passAtK').filter((_, index) => ks[index] !== 1),
    ['passing', ({ passing }) => passing],
    ['safe', ({ safe }) => safe],
  ]);
  const progress = entrantTable(leaderboard, ({ solved }) => solved, [
    ['translated', ({ translated }) => translated],
    ['compiling', ({ compiling }) => compiling],
    ['area', ({ area }) => area],
  ]);
  const speed = entrantTable(leaderboard, ({ optAtK }) => optAtK[0], [
    ...atK('Opt', 'optAtK'),
    ['speed', (row) => row.speed, withOwnN],
  ]);
  const cost = entrantTable(leaderboard, ({ solved }) => solved, [
    ['tokens', (row) => row.tokens, tokens],
    ['cost', (row) => row.cost, dollars],
    ['cost per solve', ({ costPerSolve }) => costPerSolve, dollars],
  ]);
  const translating = entrants.filter((each) => !isPredictor(each));
  const end = horizon === null ? 'the most spent on that corpus' : compact(horizon);
  return [
    withRanks('Leaderboard', withErrored(main, leaderboard, entrants), leaderboard, [
      LEGEND,
      'The order is by solved, which is pass@1, and then by safe and passing. A rejected attempt scores 0 in all.',
      notListed(translating, leaderboard),
    ]),
    titled('Progress', progress, [
      `Area rewards passing early: it is the mean of passing over ${curve}, from 0 to ${end}.`,
      'A stub is translated and compiles, so those two never rank.',
      leaderboard.some(({ area }) => area.value === null) && '--curve seconds gives an area for every agent.',
    ]),
    leaderboard.some(({ optAtK }) => optAtK.some(({ corpora }) => corpora > 0))
      ? titled('Speed', speed, [
          `Speed is the harmonic mean of C time ÷ Rust time over solves. Opt@k is pass@k of solves above ${FAST}×.`,
        ])
      : { title: 'Speed', notes: ['There is no speed and no Opt@k, since none of these corpora has a workload.'] },
    titled('Cost', cost, ['Tokens and cost are for one attempt. Cost per solve includes the attempts that failed.']),
  ];
}

export function predictionSection({ outputPrediction: { leaderboard: rows }, entrants }: Report): Section[] {
  if (rows.length === 0) return [];
  const table = entrantTable(rows, ({ correct }) => correct, [
    ['correct', ({ correct }) => correct],
    ['baseline', ({ baseline }) => baseline],
    ['tokens', (row) => row.tokens, tokens],
    ['cost', ({ cost }) => cost, dollars],
  ]);
  return [
    withRanks('Output prediction', withErrored(table, rows, entrants), rows, [
      LEGEND,
      'The baseline always gives the commonest answer.',
      ...rows.map(unreadableAnswers),
      notListed(entrants.filter(isPredictor), rows),
    ]),
  ];
}

/** A speed is of the solves alone. */
function withOwnN(speed: Figure): string {
  return speed.value === null ? decimal(speed) : `${decimal(speed, '×')}, n ${nOf(speed)}`;
}
