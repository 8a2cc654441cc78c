import { Command, Option } from 'commander';
import { FORMATS, TABLE_NAMES } from '../jobs/export/formats.js';
import type { ExportOptions } from '../jobs/export/request.js';
import { print } from './output.js';

const HELP = `
Formats:
  crate                one attempt's translation, as a cargo project
  recording            its turns, for --agent replay
  answers              its predicted outputs
  jsonl, csv, parquet  a folder of tables, or one table as a file
  atif                 a folder of Harbor trajectories, or one as a .json file
  archive              solutions and practice counterexamples, fit to publish

Examples:
  translate-eval export --out zopfli-rs
  translate-eval export nightly --out attempts.csv
  translate-eval export --all --format parquet --out tables
  translate-eval export --attempt gpt-5 --format atif --out trajectories`;

export const exportCommand: Command = new Command('export')
  .description('write out a translation, tables of results, trajectories or an open archive')
  .argument('[run]', 'its name (default: the latest)')
  .requiredOption('--out <path>', 'a new file or folder; nothing is overwritten')
  .addOption(
    new Option('--format <format>', "what to write (default: by --out's extension, or crate)").choices(FORMATS),
  )
  .addOption(new Option('--table <name>', 'only this table, as a file').choices(TABLE_NAMES))
  .option('--all', 'every run in the store')
  .option('--attempt <id>', 'only the attempts with this id, number, corpus or model')
  .addHelpText('after', HELP)
  .action(async (run: string | undefined, options: Omit<ExportOptions, 'run'>): Promise<void> => {
    const { exportResults } = await import('../jobs/export/export.js');
    print(`Wrote ${await exportResults({ run, ...options })} to ${options.out}.`);
  });
