import type { ReactNode } from 'react';
import type { Figure, Placed, Report } from '../../jobs/report/schema.js';
import { type Notes, nOf, notesOn } from '../../jobs/report/wording/cells.js';
import { howApart, marked } from '../../jobs/report/wording/entrants.js';
import { type Column, Table } from '../parts/table.js';
import { Entrant, useColours } from './entrant.js';
import { Drawn, Estimate, NoteList } from './estimate.js';
import { TurnOn } from './left-out.js';

/** Without `show` it is a share, and with `drawn` its interval is drawn. */
export type FigureColumn<Row> = [
  heading: string,
  figure: (row: Row) => Figure | undefined,
  show?: 'drawn' | ((figure: Figure) => string),
];

type Props<Row> = {
  label: string;
  rows: Row[];
  /** `n` is that of the first. */
  figures: FigureColumn<Row>[];
  more?: Column<Row>[];
  /** With these it is a ranking, which has places and counts the errors that could have changed them. */
  entrants?: Report['entrants'];
  notes: Notes;
};

/** A row for each entrant, and under it why any figure is missing. */
export function EntrantTable<Row extends Placed>(props: Props<Row>): ReactNode {
  const { label, rows, figures, more = [], entrants, notes } = props;
  const colourOf = useColours();
  const erroredOf = ({ entrant }: Row): number =>
    entrants?.find(({ name }) => name === entrant)?.originals.errored ?? 0;
  const columnOf = ([heading, figureOf, show]: FigureColumn<Row>): Column<Row> => ({
    heading,
    cell(row) {
      const figure = figureOf(row);
      if (show === 'drawn') return figure && <Drawn figure={figure} colour={colourOf(row.entrant)} />;
      return figure && <Estimate figure={figure} show={show} />;
    },
  });
  const columns: (Column<Row> | false)[] = [
    entrants !== undefined && { heading: '#', cell: ({ rank }) => rank },
    { heading: 'Entrant', cell: (row) => <Entrant name={row.entrant} label={marked(row)} /> },
    { heading: 'n', cell: (row) => nOf(figures[0]?.[1](row) as Figure) },
    rows.some(erroredOf) && { heading: 'Errored', cell: erroredOf },
    ...figures.map(columnOf),
    ...more,
  ];
  const all = rows.flatMap((row) =>
    figures.flatMap(([heading, figureOf]): [string, string, Figure][] => {
      const figure = figureOf(row);
      return figure ? [[row.entrant, heading, figure]] : [];
    }),
  );
  const apart = entrants ? rows.filter(({ rank }) => rank === null) : [];
  return (
    <>
      <Table
        label={label}
        rows={rows}
        keyOf={({ entrant }) => entrant}
        columns={columns.filter((each) => each !== false)}
      />
      <NoteList notes={[...notes, ...notesOn(all), ...apart.map(howApart)]} />
      {apart.length > 0 && (
        <p className="notes">
          † Scored on other corpora, so not ranked and not comparable.{' '}
          <TurnOn name="common">Keep the corpora that all have</TurnOn>
        </p>
      )}
    </>
  );
}
