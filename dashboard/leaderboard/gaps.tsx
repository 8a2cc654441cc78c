import { dot, gridX, ruleX, ruleY, text } from '@observablehq/plot';
import type { ReactNode } from 'react';
import type { Contrast } from '../../jobs/report/schema.js';
import { gap, nOf, pValue, shortName } from '../../jobs/report/wording/cells.js';
import { Chart } from '../parts/chart.js';
import { Table } from '../parts/table.js';
import { Entrant, useColours } from './entrant.js';
import { Estimate } from './estimate.js';

/** `group` tells an entrant's rows apart. */
export type Gap = Contrast & { entrant: string; group: string };

type Props = {
  gaps: Gap[];
  headings: Record<'group' | 'a' | 'b' | 'difference', string>;
  labelOf: (gap: Gap) => string;
};

const ROW_HEIGHT = 24;

/** Differences with their intervals about 0, and under them the figures that they are of. */
export function Gaps({ gaps, headings, labelOf }: Props): ReactNode {
  const colourOf = useColours();
  const rows = gaps
    .filter(({ difference }) => difference.value !== null)
    .map((each, index) => {
      const { difference, entrant, p } = each;
      const said = `${gap(difference).trim()}${p === null ? '' : `, p ${pValue(p)}`}`;
      return {
        index,
        value: difference.value,
        ...difference.interval,
        colour: colourOf(entrant),
        label: labelOf(each),
        said,
      };
    });
  const marks = [
    gridX({ ticks: 5 }),
    ruleX([0], { stroke: 'var(--muted)' }),
    ruleY(rows, { y: 'index', x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2, strokeOpacity: 0.55 }),
    dot(rows, { y: 'index', x: 'value', fill: 'colour', r: 4.5 }),
    text(rows, { y: 'index', text: 'label', frameAnchor: 'left', dx: -190, lineWidth: 15, textOverflow: 'ellipsis' }),
    text(rows, { y: 'index', text: 'said', frameAnchor: 'right', dx: 175, fontVariant: 'tabular-nums' }),
  ];
  return (
    <>
      {rows.length > 0 && (
        <Chart
          label={`${headings.difference} in percentage points, with intervals. The table below has the figures.`}
          options={{
            marks,
            ...{
              height: rows.length * ROW_HEIGHT + 50,
              marginTop: 6,
              marginBottom: 44,
              marginLeft: 190,
              marginRight: 175,
            },
            x: {
              label: `${headings.a} less ${headings.b}, in points`.toLowerCase(),
              labelAnchor: 'center',
              labelArrow: false,
              ticks: 5,
              nice: true,
              tickFormat: (share: number) => String(Math.round(100 * share)),
            },
            y: { type: 'point', axis: null },
            color: { type: 'identity' },
          }}
        />
      )}
      <details open={rows.length < gaps.length}>
        <summary>The figures</summary>
        <Table
          label={headings.difference}
          rows={gaps}
          keyOf={({ entrant, group }) => `${entrant}\n${group}`}
          columns={[
            { heading: 'Entrant', cell: ({ entrant }) => <Entrant name={entrant} label={shortName(entrant)} /> },
            { heading: headings.group, cell: ({ group }) => group },
            { heading: 'n', cell: ({ a, b }) => `${nOf(a)} and ${nOf(b)}` },
            { heading: headings.a, cell: ({ a }) => <Estimate figure={a} /> },
            { heading: headings.b, cell: ({ b }) => <Estimate figure={b} /> },
            { heading: headings.difference, cell: ({ difference }) => <Estimate figure={difference} show={gap} /> },
            { heading: 'p', cell: ({ p }) => pValue(p), isNumber: true },
          ]}
        />
      </details>
    </>
  );
}
