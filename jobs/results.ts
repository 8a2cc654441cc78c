import { openStore, storeExists, storePath } from '../store/open.js';
import { findRun } from '../store/runs.js';
import { type RunStatus, runStatus } from '../store/status.js';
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
