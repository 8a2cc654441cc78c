import { createPostgresBackend, type JobsOptions, Queue, runMigrations } from 'bullmq';
import { newPool } from '../../store/postgres.js';
import type { Lane } from '../../store/schedule.js';
import { hashOf } from '../../system/hash.js';

export type Ticket = { attempt: string };

/** One BullMQ queue for each lane of each run. A job only names an attempt, and the store says what is to be done. */
export type Queues = AsyncDisposable & {
  pool: ReturnType<typeof newPool>;
  enqueue: (run: string, lane: string, attempts: string[]) => Promise<void>;
  setLimit: (lane: Lane) => Promise<void>;
};

type TicketQueue = Pick<Queue<Ticket>, 'addBulk' | 'setGlobalConcurrency' | 'close'>;

/** For faults so bad that the attempt's own log cannot take them. */
const JOB_OPTIONS: JobsOptions = {
  attempts: 20,
  backoff: { type: 'fixed', delay: 10_000 },
  removeOnComplete: true,
  removeOnFail: true,
};

/** Each lane that a worker serves keeps one connection to listen on. The others are closed when idle. */
const MOST_CONNECTIONS = 200;

export async function openQueues(url: string): Promise<Queues> {
  const pool = newPool(url, { max: MOST_CONNECTIONS, schema: 'bullmq' }).setMaxListeners(0);
  const client = await pool.connect();
  await runMigrations(client).finally(() => client.release(true));

  const queues = new Map<string, TicketQueue>();
  const queueOf = async (run: string, lane: string): Promise<TicketQueue> => {
    const name = queueName(run, lane);
    const known = queues.get(name);
    if (known) return known;
    const queue = new Queue(name, { connection: pool }, createPostgresBackend).on('error', () => {});
    // One that failed to connect never tries again, so it must not be kept.
    await queue.waitUntilReady();
    queues.set(name, queue);
    return queue;
  };

  return {
    pool,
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
    async [Symbol.asyncDispose]() {
      await Promise.all([...queues.values()].map((queue) => queue.close()));
      await pool.end();
    },
  };
}

export function queueName(run: string, lane: string): string {
  return `${run.slice(0, 32)}-${hashOf([run, lane]).slice(0, 12)}`;
}
