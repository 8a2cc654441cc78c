import { Command } from 'commander';
import type { WorkerOptions } from '../jobs/work.js';
import { duration, sandboxOption, threadsOption, wholeNumber } from './options.js';
import { harmless } from './output.js';
import { capacityOptions } from './run-options.js';
import { exitCleanlyOnSignals } from './signals.js';
import { milestones } from './views/milestones.js';

type Flags = WorkerOptions & { lockTime?: number };

export const workerCommand: Command = new Command('worker')
  .description('take attempts from the PostgreSQL database in TRANSLATE_EVAL_DB, until told to stop')
  .argument('[run]', 'work on only this one (default: all)')
  .option('--attempts <count>', 'agents at work here at once (default: four for each core)', wholeNumber(1))
  .option('--until-idle', 'end when there is nothing left to do')
  .option(
    '--lock-time <duration>',
    'how long it may be silent before others take its attempts (default: 30s)',
    duration,
  )
  .addHelpText('after', '\nExample:\n  TRANSLATE_EVAL_DB=postgres://eval@db.internal/eval translate-eval worker')
  .action(async (run: string | undefined, { lockTime, ...flags }: Flags): Promise<void> => {
    exitCleanlyOnSignals();
    const { work } = await import('../jobs/work.js');
    const say = (text: string): void => void process.stderr.write(`${new Date().toISOString()} ${harmless(text)}\n`);
    let lastWait = '';
    // Of all that goes on, only waiting for the database would otherwise look like a hang.
    const onActivity = (activity: string): void => {
      if (!activity.startsWith('waiting for the store')) return;
      if (activity !== lastWait) say(activity);
      lastWait = activity;
    };
    await work({ ...flags, onActivity, run, lockSeconds: lockTime, onEvent: milestones(say), onNotice: say });
  });

for (const option of [...capacityOptions(), threadsOption(), sandboxOption()]) workerCommand.addOption(option);
