import { createPostgresBackend, type JobsOptions, Queue, runMigrations } from 'bullmq';
import { newPool } from '../../store/postgres.js';
import type { Lane } from '../../store/schedule.js';
import { hashOf } from '../../system/hash.js';

export type Ticket = { attempt: string };

type Pool = ReturnType<typeof newPool>;

/** One BullMQ queue for each lane of each run. A job only names an attempt, and the store says what is to be done. */
export type Queues = AsyncDisposable & {
  /** Makes one of BullMQ's objects on the connections that they all share. */
  connect: <T>(make: (connection: Pool) => T) => T;
  enqueue: (run: string, lane: string, attempts: string[]) => Promise<void>;
  setLimit: (lane: Lane) => Promise<void>;
  countJobs: (lane: Lane) => Promise<number>;
};

type TicketQueue = Pick<Queue<Ticket>, 'addBulk' | 'setGlobalConcurrency' | 'getJobCountByTypes' | 'close'>;

const JOB_OPTIONS: JobsOptions = {
  // A job that has been taken gets priority 0, and so goes before these if it comes back.
  priority: 1,
  // For faults so bad that the attempt's own log cannot take them.
  attempts: 20,
  backoff: { type: 'fixed', delay: 10_000 },
  removeOnComplete: true,
  removeOnFail: true,
};

/** Each lane that a worker serves keeps one connection to listen on. The others are closed when idle. */
const MOST_CONNECTIONS = 200;

export async function openQueues(url: string): Promise<Queues> {
  const pool = newPool(url, { max: MOST_CONNECTIONS, schema: 'bullmq' });
  const client = await pool.connect();
  await runMigrations(client).finally(() => client.release(true));

  const connect: Queues['connect'] = (make) => {
    const made = make(pool);
    // BullMQ adds a listener that it never removes, and that only hears of idle connections.
    pool.removeAllListeners('error').on('error', () => {});
    return made;
  };
  const queues = new Map<string, TicketQueue>();
  const queueOf = async (run: string, lane: string): Promise<TicketQueue> => {
    const name = queueName(run, lane);
    const known = queues.get(name);
    if (known) return known;
    const queue = connect((connection) => new Queue(name, { connection }, createPostgresBackend)).on('error', () => {});
    // One that failed to connect never tries again, so it must not be kept.
    await queue.waitUntilReady();
    queues.set(name, queue);
    return queue;
  };

  return {
    connect,
    async enqueue(run, lane, attempts) {
      const jobs = attempts.map((attempt) => ({
        name: attempt,
        data: { attempt },
        // No two jobs of an attempt run at once, and none is swallowed by one that is just ending.
        opts: { ...JOB_OPTIONS, deduplication: { id: attempt, keepLastIfActive: true } },
      }));
      await (await queueOf(run, lane)).addBulk(jobs);
    },
    async setLimit({ run, name, limit }) {
      if (limit !== null) await (await queueOf(run, name)).setGlobalConcurrency(limit);
    },
    countJobs: async ({ run, name }) =>
      (await queueOf(run, name)).getJobCountByTypes('waiting', 'prioritized', 'delayed', 'active'),
    async [Symbol.asyncDispose]() {
      await Promise.all([...queues.values()].map((queue) => queue.close()));
      await pool.end();
    },
  };
}

export function queueName(run: string, lane: string): string {
  return `${run.slice(0, 32)}-${hashOf([run, lane]).slice(0, 12)}`;
}
