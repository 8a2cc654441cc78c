import { Command } from 'commander';
import type { RegradeOptions } from '../jobs/regrade.js';
import { attemptOption, inputsOption, jsonOption, sandboxOption, seedOption, threadsOption } from './options.js';
import { reportRun, type WorkFlags } from './report-run.js';

export const regradeCommand: Command = new Command('regrade')
  .description("grade a run's attempts again without their agents, and keep the earlier grades")
  .argument('[run]', 'its name (default: the latest)')
  .addOption(attemptOption())
  .addOption(inputsOption())
  .addOption(seedOption())
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval regrade brisk-otter --attempt zopfli')
  .action(async (run: string | undefined, flags: WorkFlags & RegradeOptions): Promise<void> => {
    const { regrade } = await import('../jobs/regrade.js');
    await reportRun(flags, (options) => regrade(run, { ...flags, ...options }));
  });
