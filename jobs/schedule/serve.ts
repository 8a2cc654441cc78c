import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { patiently } from '../../store/patience.js';
import { type Lane, openLanes, VERDICTS } from '../../store/schedule.js';
import { EvaluatorError } from '../../system/errors.js';
import { beforeShutdown } from '../../system/shutdown.js';
import { leave, type Worker } from '../worker.js';
import { abilities } from './abilities.js';
import { consume, type LaneConsumer } from './consume.js';
import { enqueueDue } from './due.js';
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
const POLLS_FOR_A_COUNT = 15;

/** Works on whatever lanes have work, as they come and go. */
export async function serve(worker: Worker, queues: Queues, service: Service): Promise<void> {
  const { store, leaving } = worker;
  const consumers = consumersOf(worker, queues, service);
  const canServe = abilities(worker);

  /** Returns whether any lane has work. */
  const poll = async (isCounting: boolean): Promise<boolean> => {
    const lanes: Lane[] = [];
    for (const lane of await openLanes(store, service.run)) if (await canServe(lane)) lanes.push(lane);
    for (const lane of isCounting ? lanes : []) {
      // Whoever stored these attempts died before it could queue them.
      if ((await queues.countJobs(lane)) < lane.due) await enqueueDue(store, queues, lane.run);
    }
    await consumers.follow(lanes);
    return lanes.some(({ due }) => due > 0);
  };

  using _shutdown = beforeShutdown((graceMs) => {
    leave(worker, graceMs);
    return consumers.close();
  });
  try {
    for (let polls = 0; !leaving.signal.aborted; polls++) {
      const isBusy = await patiently(() => poll(polls % POLLS_FOR_A_COUNT === 0), worker.onActivity);
      if (!isBusy && service.untilIdle) break;
      await sleep(POLL_MS);
    }
  } finally {
    if (!leaving.signal.aborted) leave(worker, 0);
    await consumers.close();
  }
  if (leaving.signal.reason instanceof EvaluatorError) throw leaving.signal.reason;
}

type Consumers = { follow: (lanes: Lane[]) => Promise<void>; close: () => Promise<void> };

/** One for each of the lanes that it was last given, with an even share of the worker. */
function consumersOf(worker: Worker, queues: Queues, { attempts, lockSeconds = LOCK_SECONDS }: Service): Consumers {
  const limits = { agents: pLimit(attempts), verdicts: pLimit(worker.verdicts) };
  const kindOf = ({ name }: Lane): keyof typeof limits => (name === VERDICTS ? 'verdicts' : 'agents');
  const open = new Map<string, LaneConsumer>();
  const closing = new Set<Promise<void>>();

  const follow = async (lanes: Lane[]): Promise<void> => {
    const wanted = new Map(lanes.map((lane) => [queueName(lane.run, lane.name), lane]));
    for (const [name, consumer] of open) {
      if (wanted.has(name)) continue;
      open.delete(name);
      const closed = consumer.close().finally(() => closing.delete(closed));
      closing.add(closed);
    }
    for (const [name, lane] of wanted) {
      if (worker.leaving.signal.aborted) return;
      const inTurn = limits[kindOf(lane)];
      const consumer = open.get(name) ?? (await consume(worker, queues, { lane, lockMs: lockSeconds * 1000, inTurn }));
      open.set(name, consumer);
      consumer.concurrency = Math.ceil(
        inTurn.concurrency / lanes.filter((each) => kindOf(each) === kindOf(lane)).length,
      );
    }
  };
  return { follow, close: () => follow([]).then(async () => void (await Promise.all(closing))) };
}
