import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { shutDown } from '../system/shutdown.js';
import { EXIT } from './exit-codes.js';

/** For a model's answer that is under way. A person is not kept waiting, and Slurm kills 30 s after its SIGTERM. */
const GRACE_MS = { SIGINT: 0, SIGHUP: 0, SIGTERM: 15_000 };
const HAND_BACK_MS = 5000;

let [isStopping, isCleanExit] = [false, false];

/** The first signal has attempts put down in order, and a second does not wait. `exit` removes scratch folders. */
export function handleSignals(): void {
  for (const signal of ['SIGINT', 'SIGHUP', 'SIGTERM'] as const) {
    process.on(signal, async () => {
      const isFirst = !isStopping;
      isStopping = true;
      if (isFirst) await Promise.race([shutDown(GRACE_MS[signal]), sleep(GRACE_MS[signal] + HAND_BACK_MS)]);
      process.exit(isCleanExit ? EXIT.ok : 128 + constants.signals[signal]);
    });
  }
}

/** For a service, which a signal is the usual way to end. */
export function exitCleanlyOnSignals(): void {
  isCleanExit = true;
}
