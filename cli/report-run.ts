import type { MachineOptions } from '../jobs/machinery.js';
import { readStatus } from '../jobs/results.js';
import type { WorkOptions } from '../jobs/worker.js';
import type { RunStatus } from '../store/status.js';
import { groupBy } from '../system/collections.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { printError, printJsonOnce } from './output.js';
import { printStatus } from './print-status.js';
import { milestones } from './views/milestones.js';
import { narrator } from './views/narrator.js';

export type WorkFlags = MachineOptions & { json?: boolean };

/** Returns the name of the run. */
type Work = (options: WorkOptions) => Promise<string>;

const MOST_ERRORS_SHOWN = 10;

/** Tells what happens while `work` runs attempts, and then how they stand. */
export async function reportRun(flags: WorkFlags, work: Work): Promise<void> {
  const run = await narrated(flags, work);
  const status = (await readStatus(run)) as RunStatus;
  if (flags.json) printJsonOnce(status);
  else await printStatus(run, { before: '\n', showErrors: false });

  const failed = status.attempts.filter(({ verdict }) => verdict === 'error');
  const byCause = [...groupBy(failed, ({ error }) => error)].slice(0, MOST_ERRORS_SHOWN);
  for (const [error, [first, ...others]] of byCause) {
    printError(`${first?.id}${others.length > 0 ? ` and ${others.length} more` : ''}: ${error}`);
  }
  if (failed.length > 0) process.exitCode = EXIT.couldNotTell;
}

/** One attempt is told turn by turn, and many by how each ends. */
async function narrated({ threads, sandbox }: WorkFlags, work: Work): Promise<string> {
  using live = startLive();
  let tell = milestones(live.line);
  return await work({
    threads,
    sandbox,
    onActivity: live.activity,
    onNotice: live.line,
    onEvent: (event, attempt) => tell(event, attempt),
    onRun(run, attempts) {
      if (attempts === 1) tell = narrator(live.line);
      live.line(`run ${run}. To follow it from another terminal: translate-eval status --watch`);
    },
  });
}
