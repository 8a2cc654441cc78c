import { chooseRun } from '../store/choose.js';
import { openStore, sqlitePath, storeExists } from '../store/open.js';
import { type RunStatus, runStatus, type Selection } from '../store/status.js';
import { InputError } from '../system/errors.js';

/** How the named run stands, or the latest, if there is one. Looking creates no store. */
export async function readStatus(name?: string, selection?: Selection): Promise<RunStatus | undefined> {
  if (!hasStore(name)) return undefined;
  await using store = await openStore();
  const run = await chooseRun(store, name, selection?.attempt);
  return run === undefined ? undefined : await runStatus(store, run, selection);
}

/** The name of that run, of that attempt's or of the latest, for a command that has nothing to `act` on without one. */
export async function requireRun(name: string | undefined, act: string, attempt?: string): Promise<string> {
  await using store = hasStore(name) ? await openStore() : undefined;
  const run = store && (await chooseRun(store, name, attempt));
  if (run === undefined) throw new InputError(`There is no run to ${act} yet.`);
  return run;
}

function hasStore(run: string | undefined): boolean {
  if (storeExists()) return true;
  if (run === undefined) return false;
  throw new InputError(`There is no run "${run}": ${sqlitePath()} does not exist.`);
}
