import { FAST } from '../../../jobs/report/measures.js';
import type { Figure, Placed, Report, Standing } from '../../../jobs/report/schema.js';
import { compact } from '../figures.js';
import { decimal, dollars, listed, nOf, notesOn, share, tokens } from './cells.js';
import type { Section } from './render.js';

type Column<Row> = [title: string, figure: (row: Row) => Figure | undefined, show?: (figure: Figure) => string];

const LEGEND = 'n is corpora/attempts. Each corpus weighs the same, and brackets hold a 95% interval over corpora.';

export function standingSections({ leaderboard, options: { curve, horizon }, entrants }: Report): Section[] {
  const ks = leaderboard[0]?.passAtK.map(({ k }) => k) ?? [];
  const atK = (title: string, field: 'passAtK' | 'optAtK'): Column<Standing>[] =>
    ks.map((k, index) => [`${title}@${k}`, (row) => row[field][index]]);
  const main = sectionOf(leaderboard, ({ solved }) => solved, [
    ['solved', ({ solved }) => solved],
    // pass@1 is the solve rate.
    ...atK('pass', 'passAtK').filter((_, index) => ks[index] !== 1),
    ['passing', ({ passing }) => passing],
    ['safe', ({ safe }) => safe],
  ]);
  const progress = sectionOf(leaderboard, ({ solved }) => solved, [
    ['translated', ({ translated }) => translated],
    ['compiling', ({ compiling }) => compiling],
    ['area', ({ area }) => area],
  ]);
  const speed = sectionOf(leaderboard, ({ optAtK }) => optAtK[0], [
    ...atK('Opt', 'optAtK'),
    [
      'speed',
      (row) => row.speed,
      (figure) => (figure.value === null ? decimal(figure) : `${decimal(figure, '×')}, n ${nOf(figure)}`),
    ],
  ]);
  const cost = sectionOf(leaderboard, ({ solved }) => solved, [
    ['tokens', (row) => row.tokens, tokens],
    ['cost', (row) => row.cost, dollars],
    ['cost per solve', ({ costPerSolve }) => costPerSolve, dollars],
  ]);
  const hasUnscored = (name: string): boolean =>
    entrants.some((each) => each.name === name && each.originals.errored > 0);
  const errored = leaderboard.map(({ entrant }) => entrant).filter(hasUnscored);
  const end = horizon === null ? 'the most that any attempt spent on that corpus' : compact(horizon);
  return [
    withRanks('Leaderboard', main, leaderboard, [
      LEGEND,
      'The order is by solved, which is pass@1, and then by safe and passing. A rejected attempt scores 0 in all.',
      ...(errored.length > 0
        ? [`Errored attempts of ${listed(errored)} are not in n. They are counted under Attempts.`]
        : []),
    ]),
    titled('Progress', progress, [
      `Area is the mean of passing over ${curve}, from 0 to ${end}.`,
      'A stub is translated and compiles, so those two never rank.',
      ...(leaderboard.some(({ area }) => area.value === null)
        ? ['--curve seconds gives an area for every agent.']
        : []),
    ]),
    titled('Speed', speed, [
      `Speed is the harmonic mean of C time ÷ Rust time over solves. Opt@k is pass@k of solves above ${FAST}×.`,
    ]),
    titled('Cost', cost, ['Tokens and cost are for one attempt. Cost per solve includes the attempts that failed.']),
  ];
}

export function predictionSection(rows: Report['outputPrediction']['leaderboard']): Section[] {
  if (rows.length === 0) return [];
  const section = sectionOf(rows, ({ correct }) => correct, [
    ['correct', ({ correct }) => correct],
    ['baseline', ({ baseline }) => baseline],
    ['tokens', (row) => row.tokens, tokens],
    ['cost', ({ cost }) => cost, dollars],
  ]);
  return [
    withRanks('Output prediction', section, rows, [LEGEND, "The baseline always gives each probe's commonest answer."]),
  ];
}

type Table = Required<Pick<Section, 'header' | 'rows' | 'notes'>>;

/** `n` is the figure whose n is shown. */
function sectionOf<Row extends Placed>(
  rows: Row[],
  n: (row: Row) => Figure | undefined,
  columns: Column<Row>[],
): Table {
  const figuresOf = (row: Row): [string, string, Figure][] =>
    columns.map(([title, figure]) => [row.entrant, title, figure(row) as Figure]);
  return {
    header: ['entrant', 'n', ...columns.map(([title]) => title)],
    rows: rows.map((row) => [
      marked(row),
      nOf(n(row) as Figure),
      ...columns.map(([, figure, show = share]) => show(figure(row) as Figure)),
    ]),
    notes: notesOn(rows.flatMap(figuresOf)),
  };
}

/** An entrant whose corpora differ carries its mark through every table. */
export function marked({ entrant, rank }: Placed): string {
  return rank === null ? `${entrant} †` : entrant;
}

function titled(title: string, table: Table, notes: string[]): Section {
  return { title, ...table, notes: [...notes, ...table.notes] };
}

function withRanks(title: string, table: Table, placed: Placed[], notes: string[]): Section {
  const apart = placed.filter(({ rank }) => rank === null);
  const howApart = ({ entrant, lacks, adds }: Placed): string => {
    const ways = [lacks.length > 0 && `lacks ${listed(lacks)}`, adds.length > 0 && `also has ${listed(adds)}`];
    return `† ${entrant} ${ways.filter(Boolean).join(', and ')}.`;
  };
  const warning =
    '† Scored on other corpora, so not ranked and not comparable. --common keeps the corpora that all have.';
  return {
    ...titled(title, table, [...notes, ...(apart.length > 0 ? [warning, ...apart.map(howApart)] : [])]),
    header: ['#', ...table.header],
    rows: table.rows.map((row, index) => [String(placed[index]?.rank ?? ''), ...row]),
    labels: 2,
  };
}
