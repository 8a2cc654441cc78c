import { Worker as Consumer, createPostgresBackend, DelayedError, type Job, WaitingError } from 'bullmq';
import { amendAttempt } from '../../store/attempts.js';
import { patiently } from '../../store/patience.js';
import { dueIn, type Lane } from '../../store/schedule.js';
import { messageOf } from '../../system/errors.js';
import type { Worker } from '../worker.js';
import { advance } from './advance.js';
import { type Queues, queueName, type Ticket } from './queues.js';

export type LaneConsumer = Pick<Consumer, 'concurrency' | 'close'>;

/** An attempt that has lost so many workers may be what kills them. BullMQ's default is 1. */
const MOST_LOST_WORKERS = 20;

/** BullMQ's words for a job that has gone to another worker, which the claim on its attempt has already dealt with. */
const LOST_LOCK = /\block\b|not in the \w+ state|Missing key/i;

/** Takes the jobs of one lane. BullMQ locks each, and gives it to another worker if the lock is not renewed in time. */
export async function consume(worker: Worker, queues: Queues, lane: Lane, lockMs: number): Promise<LaneConsumer> {
  const { store, leaving, onNotice } = worker;

  const process = async (job: Job<Ticket>, token = ''): Promise<void> => {
    const { attempt } = job.data;
    // A worker that was frozen after it got the job must not take the attempt back from the next.
    const hasLock = async (): Promise<boolean> => (await job.extendLock(token, lockMs)) === 1;
    const next = await advance(worker, attempt, lane.name, hasLock);
    if (!next) return;
    if (next.lane !== lane.name) return await patiently(() => queues.enqueue(lane.run, next.lane, [attempt]));
    if (leaving.signal.aborted) {
      await job.moveToWait(token);
      throw new WaitingError();
    }
    await job.moveToDelayed(Date.now() + next.delayMs, token);
    throw new DelayedError();
  };

  const giveUp = async (job: Job<Ticket> | undefined, error: Error): Promise<void> => {
    if (!job?.finishedOn) return;
    const event = { type: 'error', message: `The queue gave up on it: ${error.message}`, isRetried: false } as const;
    await patiently(() => amendAttempt(store, job.data.attempt, event, (standing) => dueIn(standing) === lane.name));
  };
  const tell = (error: unknown): void => {
    if (!LOST_LOCK.test(messageOf(error))) onNotice?.(`the queue: ${messageOf(error)}`);
  };

  const options = {
    connection: queues.pool,
    lockDuration: lockMs,
    // One worker at a time looks for the lapsed locks of all, whatever their length.
    stalledInterval: Math.min(lockMs / 2, 5000),
    runRetryDelay: 1000,
    maxStalledCount: MOST_LOST_WORKERS,
    autorun: false,
  };
  const consumer = new Consumer(queueName(lane.run, lane.name), process, options, createPostgresBackend);
  consumer.on('error', tell).on('failed', (job, error) => void giveUp(job, error).catch(tell));
  await consumer.waitUntilReady().catch(async (error: unknown) => {
    await consumer.close(true);
    throw error;
  });
  consumer.run().catch(tell);
  return consumer;
}
