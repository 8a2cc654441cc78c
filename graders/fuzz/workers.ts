import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { BroadcastChannel } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import { packageRoot } from '../../system/paths.js';
import type { Programs } from './programs.js';
import type { Tasks } from './worker.js';

export type Workers = AsyncDisposable & { threads: number; openSession: (programs: Programs) => Session };

type Argument<Name extends keyof Tasks> = Parameters<Tasks[Name]>[1];

/** Work on one probe. Tasks start in the order of their calls. Disposing kills its processes, and drops its tasks. */
export type Session = AsyncDisposable & {
  run: <Name extends keyof Tasks>(name: Name, argument: Argument<Name>) => ReturnType<Tasks[Name]>;
  /** Runs many tasks at once, and gives each argument with its result in their order. */
  runInOrder: <Name extends keyof Tasks, Each extends Argument<Name>>(
    name: Name,
    all: Each[],
  ) => AsyncIterable<[Each, Awaited<ReturnType<Tasks[Name]>>]>;
};

/** How far tasks may run ahead of a slow one. Their results wait in memory. */
const MOST_AHEAD_FOR_A_THREAD = 64;

export function startWorkers(threads: number): Workers {
  const channel = new BroadcastChannel(randomUUID());
  const pool = new Piscina({
    // Node runs a worker's file as it is, so this is the built one even where the sources are under test.
    filename: join(packageRoot, 'dist', 'graders', 'fuzz', 'worker.js'),
    workerData: { channel: channel.name },
    minThreads: threads,
    maxThreads: threads,
    // An idle worker must still hear the channel.
    atomics: 'disabled',
  });
  // All are idle, so each gets one.
  const loaded = Promise.allSettled(Array.from({ length: threads }, () => pool.run(null, { name: 'load' })));
  return {
    threads,
    openSession: (programs) => openSession(pool, channel, programs),
    async [Symbol.asyncDispose]() {
      channel.close();
      // Node aborts the whole process if a worker is ended while it loads its modules.
      await loaded;
      await pool.destroy();
    },
  };
}

function openSession(pool: Piscina, channel: BroadcastChannel, programs: Programs): Session {
  const session = randomUUID();
  const limit = pLimit(pool.maxThreads);
  const running = new Set<Promise<unknown>>();

  const start = async (name: keyof Tasks, argument: unknown): Promise<unknown> => {
    const task = pool.run({ session, programs, name, argument });
    running.add(task);
    try {
      return await task;
    } catch (error) {
      throw new EvaluatorError(messageOf(error), { cause: error });
    } finally {
      running.delete(task);
    }
  };
  const run = (name: keyof Tasks, argument: unknown): Promise<unknown> => {
    const result = limit(start, name, argument);
    // Whoever stops at one task's result never awaits the later ones.
    result.catch(() => {});
    return result;
  };
  async function* runInOrder(name: keyof Tasks, all: unknown[]): AsyncIterable<[unknown, unknown]> {
    const ahead = MOST_AHEAD_FOR_A_THREAD * pool.maxThreads;
    const waiting = all.slice(0, ahead).map((argument) => run(name, argument));
    for (const [index, argument] of all.entries()) {
      yield [argument, await waiting.shift()];
      if (index + ahead < all.length) waiting.push(run(name, all[index + ahead]));
    }
  }

  return {
    run: run as Session['run'],
    runInOrder: runInOrder as Session['runInOrder'],
    async [Symbol.asyncDispose]() {
      limit.clearQueue();
      channel.postMessage(session);
      await Promise.allSettled(running);
      // A task that was still on its way has started processes since.
      channel.postMessage(session);
    },
  };
}
