import { BroadcastChannel } from 'node:worker_threads';
import { workerData } from 'piscina';
import { explore } from '../explore/explore.js';
import { seedTapes } from '../explore/seeds.js';
import { measureCosts } from '../oracle/costs.js';
import { compareBatch } from './compare.js';
import type { Programs } from './programs.js';
import { retry } from './retry.js';
import { sampleBatch } from './sample.js';
import { shrink } from './shrink.js';
import { openSides, type Sides } from './side.js';

const TASKS = { compareBatch, explore, measureCosts, retry, sampleBatch, seedTapes, shrink };

export type Tasks = typeof TASKS;

/** Tasks of one session share their processes, until its id is sent over the channel named in `workerData`. */
export type Task = { session: string; programs: Programs; name: keyof Tasks; argument: never };

const sessions = new Map<string, Sides>();

new BroadcastChannel(workerData.channel).onmessage = (event): void => {
  const { data: session } = event as { data: string };
  sessions.get(session)?.[Symbol.dispose]();
  sessions.delete(session);
};

/** A task that is over once this worker has loaded. */
export function load(): void {}

export default function runTask({ session, programs, name, argument }: Task): Promise<unknown> {
  const sides = sessions.get(session) ?? openSides(programs);
  sessions.set(session, sides);
  return TASKS[name](sides, argument);
}
