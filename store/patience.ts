import { setTimeout as sleep } from 'node:timers/promises';
import { EvaluatorError, messageOf } from '../system/errors.js';

/** Faults that pass, by their codes in Node, PostgreSQL and SQLite, or by node-postgres's words where it gives none. */
const PASSING = [
  { pattern: /^(53100|SQLITE_FULL|SQLITE_IOERR)/, seconds: 60, advice: 'Its disk may be full.' },
  {
    pattern:
      /^(E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|NOENT|AI_AGAIN)|08|25P03|40|53|57P0|SQLITE_BUSY)|Connection terminated|not queryable|timeout/,
    seconds: 300,
    advice: 'It may be down.',
  },
];

const PAUSE_MS = 500;

/** Its `cause` is what the database said. */
export class StoreUnopened extends EvaluatorError {}

/** The store failed for longer than we wait. Nothing can be written to it about that. */
export class StoreOutage extends EvaluatorError {}

/**
 * Waits out a restart of the database or a full disk, so that what is only in memory is not lost. `work` must be safe
 * to repeat, since it may have taken effect just before the connection broke.
 */
export async function patiently<T>(work: () => Promise<T>, onWait?: (activity: string) => void): Promise<T> {
  for (const started = performance.now(); ; await sleep(PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      const cause = (error instanceof StoreUnopened && error.cause) || error;
      const sign = String((cause as { code?: unknown }).code ?? messageOf(cause));
      const fault = PASSING.find(({ pattern }) => pattern.test(sign));
      if (!fault || cause instanceof EvaluatorError) throw error;
      const words = messageOf(cause) || sign;
      if (performance.now() - started > fault.seconds * 1000) {
        const message = `Cannot use the store: ${words}. ${fault.advice} All that was committed is safe, and resume goes on from there.`;
        throw new StoreOutage(message, { cause: error });
      }
      onWait?.(`waiting for the store (${words})`);
    }
  }
}
