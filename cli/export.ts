import { Command, Option } from 'commander';
import type { ExportOptions } from '../jobs/export.js';
import { print } from './output.js';

export const exportCommand: Command = new Command('export')
  .description(
    "write out an attempt's translation as a cargo project, its turns as a recording, or its predicted outputs",
  )
  .argument('[run]', 'its name (default: the latest)')
  .requiredOption('--out <path>', 'a new folder for a crate, or else a new file')
  .addOption(
    new Option('--format <format>', 'what to write').choices(['crate', 'recording', 'answers']).default('crate'),
  )
  .option('--attempt <id>', 'its id, number, corpus or model, where the run has several')
  .addHelpText('after', '\nExample:\n  translate-eval export --out zopfli-rs')
  .action(async (run: string | undefined, options: Omit<ExportOptions, 'run'>): Promise<void> => {
    const { exportAttempt } = await import('../jobs/export.js');
    print(`Wrote the ${options.format} of ${await exportAttempt({ run, ...options })} to ${options.out}.`);
  });
