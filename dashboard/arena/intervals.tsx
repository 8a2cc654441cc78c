import { axisY, dot, link, type PlotOptions, ruleX } from '@observablehq/plot';
import { type ReactNode, useMemo } from 'react';
import type { Rated } from '../../scores/bradley-terry.js';
import { Chart } from '../parts/chart.js';

/** That of a table's row, so that each interval stands beside its entrant. */
const ROW_HEIGHT = 36;

export function IntervalChart({ group }: { group: Rated[] }): ReactNode {
  const options = useMemo(() => optionsFor(group), [group]);
  return <Chart label="Each entrant's rating, with its 95% interval" options={options} />;
}

export function intervalText({ low, high }: Rated): string {
  if (low === null) return high === null ? 'too few votes' : `at most ${Math.round(high)}`;
  return high === null ? `at least ${Math.round(low)}` : `${Math.round(low)} to ${Math.round(high)}`;
}

function optionsFor(group: Rated[]): PlotOptions {
  const known = group.flatMap(({ rating, low, high }) => [rating, low ?? rating, high ?? rating]);
  const margin = Math.max(40, (Math.max(...known) - Math.min(...known)) / 8);
  const edges = { low: Math.min(...known) - margin, high: Math.max(...known) + margin };
  const arms = group.flatMap((rated) =>
    (['low', 'high'] as const).map((end) => ({ ...rated, to: rated[end] ?? edges[end], isOpen: rated[end] === null })),
  );
  const arm = { x1: 'rating', x2: 'to', y: 'entrant', stroke: 'var(--series-1)', strokeWidth: 1.5 };
  return {
    height: 34 + ROW_HEIGHT * group.length,
    marginTop: 34,
    marginBottom: 0,
    marginLeft: 130,
    x: { domain: [edges.low, edges.high], axis: 'top', label: null, tickFormat: 'd', ticks: 6, grid: true },
    y: { domain: group.map(({ entrant }) => entrant) },
    marks: [
      axisY({ label: null, tickSize: 0, lineWidth: 10, textOverflow: 'ellipsis-middle' }),
      ruleX([1000], { stroke: 'var(--muted)' }),
      link(
        arms.filter(({ isOpen }) => !isOpen),
        { ...arm, markerEnd: 'tick' },
      ),
      link(
        arms.filter(({ isOpen }) => isOpen),
        { ...arm, markerEnd: 'arrow', strokeDasharray: '3 4' },
      ),
      dot(group, { x: 'rating', y: 'entrant', r: 4.5, fill: 'var(--series-1)' }),
    ],
  };
}
