// What the thread of a `Reporter` runs. It has its own connection to the store, since reading takes long too.
import { openStore } from '../../store/open.js';
import { type Result, readResults } from '../../store/results.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { buildReport } from './build.js';
import { byEntrant } from './entrants.js';
import type { ReportOptions } from './options.js';
import { buildTimeline } from './timeline.js';

export const TASKS = {
  report: buildReport,
  timeline: buildTimeline,
  entrants: (results: Result[]): string[] => [...byEntrant(results).keys()].map(({ name }) => name),
};

export type Task = { name: keyof typeof TASKS; runs: string[]; options: ReportOptions; stamp: string };

/** An error loses its class between threads. */
export type Reply = { answer: unknown } | { refusal: string };

let store: Store | undefined;
let last: { key: string; results: Result[] } | undefined;

export default async function answer({ name, runs, options, stamp }: Task): Promise<Reply> {
  store ??= await openStore();
  const key = JSON.stringify([stamp, runs]);
  if (last?.key !== key) last = { key, results: await readResults(store, runs) };
  try {
    return { answer: TASKS[name](last.results, options) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
