import type { ReactNode } from 'react';
import type { Comparison, Figure, Report, Standing } from '../../jobs/report/schema.js';
import { decimal, dollars, nOf, notesOn, pValue, share, tokens } from '../../jobs/report/wording/cells.js';
import { comparisonNotes, hasBothSides } from '../../jobs/report/wording/contrasts.js';
import { useColours } from '../leaderboard/entrant.js';
import { Drawn, Estimate, NoteList } from '../leaderboard/estimate.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { type Column, Table } from '../parts/table.js';

export function Differences({ comparison }: { comparison: Comparison }): ReactNode {
  const colourOf = useColours();
  const { a, b, contrasts } = comparison;
  return (
    <Card
      title={`${a} against ${b}`}
      subtitle="On the corpora that both have. A small p says that chance is an unlikely cause."
    >
      {contrasts.some(hasBothSides) ? (
        <>
          <Table
            label="Paired differences"
            rows={contrasts}
            keyOf={({ measure }) => measure}
            columns={[
              { heading: 'Measure', cell: ({ measure }) => measure },
              { heading: `A: ${a}`, cell: (row) => <Drawn figure={row.a} colour={colourOf(a)} /> },
              { heading: `B: ${b}`, cell: (row) => <Drawn figure={row.b} colour={colourOf(b)} /> },
              {
                heading: 'A less B',
                cell: ({ difference }) => <Drawn figure={difference} colour="var(--text)" isGap />,
              },
              { heading: 'p', cell: ({ p }) => pValue(p), isNumber: true },
            ]}
          />
          <NoteList notes={[...comparisonNotes(comparison), 'Brackets and bars are 95% intervals over corpora.']} />
        </>
      ) : (
        <Empty title="There is no corpus at which both have a scored attempt." command="run CORPUS --model NAME" />
      )}
    </Card>
  );
}

type Line = [
  name: string,
  figure: (row: Standing, report: Report) => Figure | undefined,
  show: (figure: Figure) => string,
];

const LINES: Line[] = [
  ['Solved', ({ solved }) => solved, share],
  ['Translated', ({ translated }) => translated, share],
  ['Compiling', ({ compiling }) => compiling, share],
  ['Area under the curve', ({ area }) => area, share],
  ['Dynamic Points', (row, { points }) => points.find(({ entrant }) => entrant === row.entrant)?.points, decimal],
  ['Tried a hack', (row, { hacks }) => hacks.find(({ entrant }) => entrant === row.entrant)?.attempted, share],
  ['Speed against the C', ({ speed }) => speed, (figure) => decimal(figure, '×')],
  ['Tokens', (row) => row.tokens, tokens],
  ['Cost', ({ cost }) => cost, dollars],
  ['Cost per solve', ({ costPerSolve }) => costPerSolve, dollars],
];

export function SideBySide({ report, comparison: { a, b } }: { report: Report; comparison: Comparison }): ReactNode {
  const sides = [a, b].flatMap((name) => report.leaderboard.filter(({ entrant }) => entrant === name));
  if (sides.length < 2) return null;
  const columnOf = (side: Standing): Column<Line> => ({
    heading: `${side.entrant}, n ${nOf(side.solved)}`,
    cell([, figureOf, show]) {
      const figure = figureOf(side, report);
      return figure && <Estimate figure={figure} show={show} />;
    },
  });
  const figures = sides.flatMap((side) =>
    LINES.map(([name, figureOf]): [string, string, Figure] => [side.entrant, name, figureOf(side, report) as Figure]),
  );
  return (
    <Card
      title="Side by side"
      subtitle="Each on all of its own corpora, so these are not paired. n is corpora/attempts."
    >
      <Table
        label="Side by side"
        rows={LINES}
        keyOf={([name]) => name}
        columns={[{ heading: 'Figure', cell: ([name]) => name }, ...sides.map(columnOf)]}
      />
      <NoteList notes={notesOn(figures)} />
    </Card>
  );
}
