import { setTimeout as sleep } from 'node:timers/promises';
import { readAssignment } from '../../store/log.js';
import { patiently } from '../../store/patience.js';
import { type Lane, openLanes, samplesOf, VERDICTS } from '../../store/schedule.js';
import { InputError } from '../../system/errors.js';
import { beforeShutdown } from '../../system/shutdown.js';
import { requireAgent } from '../assignment.js';
import { leave, type Worker } from '../worker.js';
import { consume, type LaneConsumer } from './consume.js';
import { type Queues, queueName } from './queues.js';

export type Service = {
  /** The one to work on, or null for all. */
  run: string | null;
  /** How many agents work here at once. */
  attempts: number;
  /** Whether to return once there is nothing that this worker could do. */
  untilIdle: boolean;
  /** How long a worker may be silent before its attempts go to others. */
  lockSeconds?: number;
};

const LOCK_SECONDS = 30;
const POLL_MS = 1000;
const RECHECK_MS = 30_000;

/** Works on whatever lanes have work, as they come and go. */
export async function serve(worker: Worker, queues: Queues, service: Service): Promise<void> {
  const { store, leaving } = worker;
  const lockMs = (service.lockSeconds ?? LOCK_SECONDS) * 1000;
  const consumers = new Map<string, LaneConsumer>();
  const closing = new Set<Promise<void>>();
  const canServe = abilities(worker);

  const keepOnly = (lanes: Lane[]): void => {
    for (const [name, consumer] of consumers) {
      if (lanes.some((lane) => queueName(lane.run, lane.name) === name)) continue;
      consumers.delete(name);
      const closed = consumer.close().finally(() => closing.delete(closed));
      closing.add(closed);
    }
  };
  /** Returns whether any of them has work. */
  const followLanes = async (): Promise<boolean> => {
    const lanes: Lane[] = [];
    for (const lane of await openLanes(store, service.run)) if (await canServe(lane)) lanes.push(lane);
    keepOnly(lanes);
    for (const lane of lanes) {
      if (leaving.signal.aborted) break;
      const name = queueName(lane.run, lane.name);
      const consumer = consumers.get(name) ?? (await consume(worker, queues, lane, lockMs));
      consumers.set(name, consumer);
      const alike = lanes.filter((each) => (each.name === VERDICTS) === (lane.name === VERDICTS));
      consumer.concurrency = Math.ceil((lane.name === VERDICTS ? worker.verdicts : service.attempts) / alike.length);
    }
    return lanes.some(({ isEmpty }) => !isEmpty);
  };
  const closeAll = async (): Promise<void> => {
    keepOnly([]);
    await Promise.all(closing);
  };

  using _shutdown = beforeShutdown((graceMs) => {
    leave(worker, graceMs);
    return closeAll();
  });
  try {
    while (!leaving.signal.aborted) {
      const isBusy = await patiently(followLanes, worker.onActivity);
      if (!isBusy && service.untilIdle) break;
      await sleep(POLL_MS);
    }
  } finally {
    if (!leaving.signal.aborted) leave(worker, 0);
    await closeAll();
  }
}

/** A worker that lacks a lane's key or program leaves it to others, and does not fail its attempts. */
function abilities({ store, onNotice }: Worker): (lane: Lane) => Promise<boolean> {
  const known = new Map<string, { isAble: boolean; at: number }>();
  return async (lane) => {
    if (lane.name === VERDICTS) return true;
    const name = queueName(lane.run, lane.name);
    const earlier = known.get(name);
    // The run may since have been given other models, or this machine a program.
    if (earlier && Date.now() - earlier.at < RECHECK_MS) return earlier.isAble;
    let isAble = true;
    try {
      for (const id of await samplesOf(store, lane)) await requireAgent(store, await readAssignment(store, id));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (earlier?.isAble !== false)
        onNotice?.(`leaving ${lane.name} in ${lane.run} to other workers: ${error.message}`);
      isAble = false;
    }
    known.set(name, { isAble, at: Date.now() });
    return isAble;
  };
}
