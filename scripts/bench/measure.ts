import { join } from 'node:path';
import { packageRoot } from '../../system/paths.js';

/** One row of the report. `ratio` must reach `least`, or stay under `most`. */
export type Row = { what: string; ratio: number; detail: string; least?: number; most?: number };

export const CLI = join(packageRoot, 'dist/cli/main.js');

/** Seconds that each piece of work took, round by round. They take turns, so that drift in the machine hits all alike. */
export async function interleave<Name extends string>(
  works: Record<Name, () => Promise<unknown>>,
  count = 5,
): Promise<Record<Name, number>[]> {
  const rounds: Record<Name, number>[] = [];
  for (let round = 0; round <= count; round++) {
    const seconds = {} as Record<Name, number>;
    for (const name of Object.keys(works) as Name[]) {
      const start = performance.now();
      await works[name]();
      seconds[name] = (performance.now() - start) / 1000;
    }
    rounds.push(seconds);
  }
  // The first round fills the caches.
  return rounds.slice(1);
}

export function median<T>(rounds: T[], figure: (round: T) => number): number {
  return rounds.map(figure).sort((a, b) => a - b)[rounds.length >> 1] ?? Number.NaN;
}

export function ratioOf<Name extends string>(
  rounds: Record<Name, number>[],
  one: Name,
  other: Name,
): Pick<Row, 'ratio' | 'detail'> {
  const time = (name: Name): string => `${Math.round(1000 * median(rounds, (round) => round[name]))} ms`;
  return { ratio: median(rounds, (round) => round[one] / round[other]), detail: `${time(one)} against ${time(other)}` };
}

export function rate(perSecond: number): string {
  return `${perSecond.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 })}/s`;
}
