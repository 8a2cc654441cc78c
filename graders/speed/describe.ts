import { indent } from '../../system/text.js';
import type { Interval, Speed, TimedWorkload } from './result.js';

export function describeSpeed({ ratio, interval, reason, workloads }: Speed): string {
  const headline =
    ratio === null || interval === null
      ? `speed not measured: ${reason}`
      : `speed ${describeRatio(ratio, interval)} the C's, by CPU time; above 1 is faster`;
  const width = Math.max(...workloads.map(({ name }) => name.length));
  return [headline, ...workloads.map((workload) => indent(describeWorkload(workload, width)))].join('\n');
}

function describeWorkload({ name, probe, ratio, interval, c, rust }: TimedWorkload, width: number): string {
  const cost = ({ cpuMs, peakBytes }: TimedWorkload['c']): string =>
    `${cpuMs.toFixed(1)} ms, ${(peakBytes / 2 ** 20).toFixed(1)} MiB`;
  return `${name.padEnd(width)}  ${describeRatio(ratio, interval)}   C ${cost(c)}   Rust ${cost(rust)}   probe ${probe}`;
}

function describeRatio(ratio: number, { low, high }: Interval): string {
  // A very slow candidate must not read as 0.
  const figure = (value: number): string => (value < 0.1 ? value.toPrecision(2) : value.toFixed(2));
  return `${figure(ratio)}× (${figure(low)} to ${figure(high)})`;
}
