import { dot, type PlotOptions, ruleX, ruleY } from '@observablehq/plot';
import { type ReactNode, useMemo } from 'react';
import type { Interval, Speed, TimedWorkload } from '../../../graders/speed/result.js';
import { Chart, SERIES } from '../../parts/chart.js';
import { Facts } from '../../parts/facts.js';
import { Card } from '../../parts/page.js';
import { Table } from '../../parts/table.js';

export function SpeedCard({ speed: { ratio, interval, reason, workloads } }: { speed: Speed }): ReactNode {
  const options = useMemo(() => optionsFor(workloads), [workloads]);
  return (
    <Card title="Speed" subtitle="The C's CPU time divided by the Rust's, so above 1 is faster. Intervals are at 95%.">
      {ratio === null || interval === null ? (
        <p>Not measured: {reason}</p>
      ) : (
        <Facts facts={{ 'Over all workloads': describeRatio(ratio, interval) }} />
      )}
      {workloads.length > 0 && (
        <div className="columns">
          <Table
            label="Workloads"
            rows={workloads}
            keyOf={({ name }) => name}
            columns={[
              { heading: 'Workload', cell: ({ name }) => name },
              { heading: 'Speed', isNumber: true, cell: (each) => describeRatio(each.ratio, each.interval) },
              { heading: 'C', isNumber: true, cell: ({ c }) => describeCost(c) },
              { heading: 'Rust', isNumber: true, cell: ({ rust }) => describeCost(rust) },
            ]}
          />
          <Chart label="The speed of each workload, with its interval" options={options} />
        </div>
      )}
    </Card>
  );
}

function optionsFor(workloads: TimedWorkload[]): PlotOptions {
  const rows = workloads.map(({ name, ratio, interval }) => ({ name, ratio, ...interval }));
  const most = Math.max(1.25, ...rows.map(({ high }) => high));
  return {
    height: 44 + 36 * rows.length,
    marginLeft: Math.min(220, 16 + 7 * Math.max(...rows.map(({ name }) => name.length), 0)),
    x: {
      domain: [0, most],
      nice: true,
      grid: true,
      axis: 'top',
      label: null,
      ticks: 6,
      tickFormat: (value) => `${value}×`,
    },
    y: { domain: rows.map(({ name }) => name), label: null, tickSize: 0 },
    marks: [
      ruleX([1], { ariaHidden: 'true', stroke: 'var(--muted)' }),
      ruleY(rows, { ariaHidden: 'true', y: 'name', x1: 'low', x2: 'high', stroke: SERIES[0], strokeWidth: 2 }),
      dot(rows, { ariaHidden: 'true', y: 'name', x: 'ratio', fill: SERIES[0], r: 4 }),
    ],
  };
}

function describeRatio(ratio: number, { low, high }: Interval): string {
  // A very slow candidate must not read as 0.
  const figure = (value: number): string => (value < 0.1 ? value.toPrecision(2) : value.toFixed(2));
  return `${figure(ratio)}× (${figure(low)} to ${figure(high)})`;
}

function describeCost({ cpuMs, peakBytes }: TimedWorkload['c']): string {
  return `${cpuMs.toFixed(1)} ms, ${(peakBytes / 2 ** 20).toFixed(1)} MiB`;
}
