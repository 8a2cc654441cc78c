import { Command } from 'commander';
import { jsonOption, sandboxOption, threadsOption } from './options.js';
import { reportRun, type WorkFlags } from './report-run.js';
import { type PolicyFlags, policyFrom, policyOptions } from './run-options.js';

type Flags = WorkFlags & PolicyFlags & { baseUrl?: string; models?: string; cancelled?: boolean };

export const resumeCommand: Command = new Command('resume')
  .description('go on with the attempts of a run that were interrupted, postponed, or ended in an error')
  .argument('[run]', 'its name (default: the latest)')
  .option('--base-url <url>', "the model's endpoint, if it has moved")
  .option('--models <file>', "take the models' settings from this file, in place of the stored ones")
  .option('--cancelled', 'go on with cancelled attempts too')
  .addHelpText('after', '\nExample:\n  translate-eval resume brisk-otter')
  .action(async (run: string | undefined, flags: Flags): Promise<void> => {
    const { resume } = await import('../jobs/resume.js');
    const { baseUrl, models: modelsFile, cancelled, detach } = flags;
    const changes = { baseUrl, modelsFile, cancelled, detach, policy: policyFrom(flags) };
    await reportRun(flags, (options) => resume(run, { ...options, ...changes }));
  });

for (const option of [...policyOptions(), threadsOption(), sandboxOption(), jsonOption()])
  resumeCommand.addOption(option);
