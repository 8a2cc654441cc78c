import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type Overview, overviewOf, type Totals } from '../../store/overview.js';
import { presentOf } from '../../store/present.js';
import type { Store } from '../../store/schema.js';
import { type Entry, entriesByChange, type Tally, talliesOf } from '../../store/tallies.js';
import { groupBy, sum } from '../../system/collections.js';

export type Reading = {
  workers: number;
  /** How many attempts belong to no entry here. */
  omitted: number;
  runs: (Overview & { run: string })[];
  entries: (Tally & Omit<Totals, 'passing'>)[];
};

/** Each has some twenty series, and a store only grows. */
const MOST_ENTRIES = 200;

/** From the store, so it covers the workers of all machines. */
export async function readMetrics(store: Store): Promise<Reading> {
  const [present, all] = [await presentOf(store), await entriesByChange(store)];
  const omitted = sum(all.slice(MOST_ENTRIES).map(({ attempts }) => attempts));
  const reading: Reading = { workers: present.workers.length, omitted, runs: [], entries: [] };
  for (const [run, entries] of groupBy(all.slice(0, MOST_ENTRIES), (entry) => entry.run)) {
    await letOthersRun();
    const [overview, tallies] = [await overviewOf(store, run, present), await talliesOf(store, run, present)];
    reading.runs.push({ run, ...overview });
    for (const { agent, model } of entries) {
      const isIt = (other: Omit<Entry, 'run'>): boolean => other.agent === agent && other.model === model;
      const [totals, tally] = [overview.translators.find(isIt), tallies.find(isIt)];
      if (totals && tally) reading.entries.push({ ...totals, ...tally });
    }
  }
  return reading;
}
