import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { createLogUpdate } from 'log-update';
import type { RunStatus } from '../store/status.js';
import { jsonOption } from './options.js';
import { harmless, print, printJsonOnce } from './output.js';
import { statusView } from './views/status.js';

const REFRESH_MS = 1000;

export const statusCommand: Command = new Command('status')
  .description('show how a run stands, also while it goes on')
  .argument('[run]', 'its name (default: the latest)')
  .option('--watch', 'keep showing it until nothing is left to run; with --json, print only then')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval status --watch')
  .action(async (run: string | undefined, { watch, json }: { watch?: boolean; json?: boolean }): Promise<void> => {
    const { readStatus } = await import('../jobs/results.js');
    const show = json ? undefined : watch ? watcher() : (status: RunStatus): void => print(statusView(status));
    let status = await readStatus(run);
    show?.(status);
    while (watch && status.attempts.some(({ state }) => state === 'planned' || state === 'running')) {
      await sleep(REFRESH_MS);
      status = await readStatus(status.run ?? undefined);
      show?.(status);
    }
    if (json) printJsonOnce(status);
  });

/** Redraws on a terminal. Elsewhere it prints again only for a new step, grade or state. */
function watcher(): (status: RunStatus) => void {
  if (process.stdout.isTTY) {
    const redraw = createLogUpdate(process.stdout, { showCursor: true });
    return (status) => redraw(harmless(statusView(status)));
  }
  let last = '';
  return (status) => {
    const essence = JSON.stringify(
      status.attempts.map(({ state, steps, progress }) => [state, steps.length, progress]),
    );
    if (essence !== last) print(`${last && '\n'}${statusView(status)}`);
    last = essence;
  };
}
