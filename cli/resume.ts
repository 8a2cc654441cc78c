import { Command } from 'commander';
import { jsonOption, sandboxOption, threadsOption } from './options.js';
import { reportRun, type WorkFlags } from './report-run.js';

export const resumeCommand: Command = new Command('resume')
  .description('go on with the attempts of a run that were interrupted, or ended in an error')
  .argument('[run]', 'its name (default: the latest)')
  .option('--base-url <url>', "the model's endpoint, if it has moved")
  .option('--models <file>', "take the model's settings from this file, in place of the stored ones")
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval resume brisk-otter')
  .action(async (run: string | undefined, flags: WorkFlags & { baseUrl?: string; models?: string }): Promise<void> => {
    const { resume } = await import('../jobs/resume.js');
    await reportRun(flags, (options) => resume(run, { ...options, baseUrl: flags.baseUrl, modelsFile: flags.models }));
  });
