import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { readStatus } from '../jobs/results.js';
import { databaseUrl } from '../store/open.js';
import { patiently } from '../store/patience.js';
import { STATES } from '../store/schema.js';
import type { RunStatus, Selection } from '../store/status.js';
import { attemptOption, jsonOption } from './options.js';
import { printJsonOnce } from './output.js';
import { printStatus, selectionToShow, statusText } from './print-status.js';

type Flags = Pick<Selection, 'state' | 'attempt'> & { all?: boolean; watch?: boolean; json?: boolean };

const REFRESH_MS = 1000;

export const statusCommand: Command = new Command('status')
  .description('show how a run stands, also while it goes on')
  .argument('[run]', 'its name (default: the latest)')
  .addOption(attemptOption('; one alone is shown with its modules and counterexamples'))
  .addOption(new Option('--state <state>', 'only attempts in this state').choices(STATES))
  .option('--all', 'list every attempt, and not only the 20 or so that most need attention')
  .option('--watch', 'keep showing it until nothing is left to run; with --json, print only then')
  .addOption(jsonOption())
  .addHelpText('after', '\nExamples:\n  translate-eval status --watch\n  translate-eval status nightly --attempt 12')
  .action(async (name: string | undefined, flags: Flags): Promise<void> => {
    const { state, attempt, watch, json } = flags;
    const run = watch ? await follow(name, flags) : name;
    if (json)
      printJsonOnce(
        (await readStatus(run, { state, attempt, withGrade: attempt !== undefined })) ?? { run: null, attempts: [] },
      );
    else if (!watch) await printStatus(run, flags);
  });

/** Shows the run until no one works on it, and returns its name. */
async function follow(name: string | undefined, flags: Flags): Promise<string | undefined> {
  const show = flags.json ? undefined : await watcher();
  const selection = selectionToShow(flags);
  let status = await readStatus(name, selection);
  show?.(status, flags);
  while (status && isActive(status)) {
    const { run } = status;
    await sleep(REFRESH_MS);
    status = await patiently(() => readStatus(run, selection));
    show?.(status, flags);
  }
  return status?.run;
}

/** On a shared database, workers may yet come. */
function isActive({ counts, due, workers }: RunStatus): boolean {
  return counts.running > 0 || (due > 0 && (workers.length > 0 || databaseUrl() !== undefined));
}

/** Redraws on a terminal. Elsewhere it prints again only for a new step, grade or state. */
async function watcher(): Promise<(status: RunStatus | undefined, flags: Flags) => void> {
  const { stdout } = process;
  if (stdout.isTTY && process.env.TERM !== 'dumb') {
    const redraw = (await import('log-update')).createLogUpdate(stdout, { showCursor: true });
    return (status, flags) => {
      // What has scrolled off cannot be drawn over.
      const lines = statusText(status, flags).split('\n');
      redraw((status && isActive(status) ? lines.slice(0, (stdout.rows || Infinity) - 1) : lines).join('\n'));
    };
  }
  let last = '';
  return (status, flags) => {
    const attempts = status?.attempts.map(({ state, steps, progress }) => [state, steps.length, progress]);
    const essence = JSON.stringify([status?.counts, attempts]);
    if (essence !== last) stdout.write(`${last && '\n'}${statusText(status, flags)}\n`);
    last = essence;
  };
}
