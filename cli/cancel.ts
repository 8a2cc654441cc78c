import { Command } from 'commander';
import { count } from '../system/text.js';
import { attemptOption, jsonOption } from './options.js';
import { print, printJsonOnce } from './output.js';

export const cancelCommand: Command = new Command('cancel')
  .description("stop a run's attempts that are planned or under way, and keep their work")
  .argument('[run]', 'its name (default: the latest)')
  .addOption(attemptOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval cancel nightly --attempt 12')
  .action(async (name: string | undefined, { attempt, json }: { attempt?: string; json?: boolean }): Promise<void> => {
    const { cancel } = await import('../jobs/cancel.js');
    const { run, cancelled } = await cancel(name, attempt);
    if (json) printJsonOnce({ run, cancelled });
    else if (cancelled.length === 0)
      print(`Nothing of ${attempt === undefined ? run : `"${attempt}" in ${run}`} is planned or under way.`);
    else
      print(
        `Cancelled ${count(cancelled.length, 'attempt')} of ${run}. To go on after all: translate-eval resume ${run} --cancelled`,
      );
  });
