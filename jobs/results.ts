import { openStore, storeExists, storePath } from '../store/open.js';
import { findRun } from '../store/runs.js';
import { type AttemptStatus, type RunStatus, runStatus } from '../store/status.js';
import { InputError } from '../system/errors.js';

const NO_RUN: RunStatus = { run: null, attempts: [] };

/** How the named run stands, or the latest. Looking creates no store. */
export async function readStatus(name?: string): Promise<RunStatus> {
  if (!storeExists()) {
    if (name === undefined) return NO_RUN;
    throw new InputError(`There is no run "${name}": ${storePath()} does not exist.`);
  }
  await using store = await openStore();
  const run = await findRun(store, name);
  return run === undefined ? NO_RUN : await runStatus(store, run);
}

/** As `readStatus`, for a command that has nothing to `act` on without a run. */
export async function requireRun(name: string | undefined, act: string): Promise<RunStatus & { run: string }> {
  const { run, attempts } = await readStatus(name);
  if (run === null) throw new InputError(`There is no run to ${act} yet.`);
  return { run, attempts };
}

/** Those with this id or corpus, or else all. */
export function findAttempts(status: RunStatus, wanted: string | undefined): AttemptStatus[] {
  const found = status.attempts.filter(({ id, corpus }) => [undefined, id, corpus].includes(wanted));
  if (found.length === 0) throw chooseOne(status);
  return found;
}

export function chooseOne({ run, attempts }: RunStatus): InputError {
  const choices = attempts.map(({ id, corpus }) => `${id} (${corpus})`).join(', ');
  return new InputError(`Choose one of the attempts of ${run} with --attempt: ${choices}.`);
}
