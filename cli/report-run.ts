import type { MachineOptions } from '../jobs/machinery.js';
import type { WorkOptions } from '../jobs/worker.js';
import type { RunStatus } from '../store/status.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { print, printError, printJsonOnce } from './output.js';
import { narrator } from './views/narrator.js';
import { statusView } from './views/status.js';

export type WorkFlags = MachineOptions & { json?: boolean };

/** Tells what happens while `work` runs attempts, and then how they stand. */
export async function reportRun(flags: WorkFlags, work: (options: WorkOptions) => Promise<RunStatus>): Promise<void> {
  const status = await narrated(flags, work);
  if (flags.json) printJsonOnce(status);
  else print(`\n${statusView(status, { showErrors: false })}`);
  for (const { id, error } of status.attempts) if (error) printError(`${id}: ${error}`);
  if (status.attempts.some(({ verdict }) => verdict === 'error')) process.exitCode = EXIT.couldNotTell;
}

async function narrated(
  { threads, sandbox }: WorkFlags,
  work: (options: WorkOptions) => Promise<RunStatus>,
): Promise<RunStatus> {
  using live = startLive();
  return await work({ threads, sandbox, onActivity: live.activity, onEvent: narrator(live.line) });
}
