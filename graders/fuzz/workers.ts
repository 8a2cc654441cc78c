import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { BroadcastChannel } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import { packageRoot } from '../../system/paths.js';
import type { Programs } from './programs.js';
import type { Tasks } from './worker.js';

export type Workers = AsyncDisposable & { openSession: (programs: Programs) => Session };

/** Work on one probe. Tasks start in the order of their calls. Disposing kills its processes, and drops its tasks. */
export type Session = AsyncDisposable & {
  run: <Name extends keyof Tasks>(name: Name, argument: Parameters<Tasks[Name]>[1]) => ReturnType<Tasks[Name]>;
  /** Tasks that have not started yet never will, and never settle. */
  dropWaiting: () => void;
};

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
  return {
    openSession: (programs) => openSession(pool, channel, programs),
    async [Symbol.asyncDispose]() {
      channel.close();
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

  return {
    run: run as Session['run'],
    dropWaiting: () => limit.clearQueue(),
    async [Symbol.asyncDispose]() {
      limit.clearQueue();
      channel.postMessage(session);
      await Promise.allSettled(running);
      // A task that was still on its way has started processes since.
      channel.postMessage(session);
    },
  };
}
