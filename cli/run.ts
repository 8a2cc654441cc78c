import { Command } from 'commander';
import type { RunRequest } from '../jobs/run.js';
import { type AgentFlags, agentOptions, agentSettings } from './agent-options.js';
import { startLive } from './live.js';
import { inputsOption, jsonOption, sandboxOption, threadsOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { reportRun, type WorkFlags } from './report-run.js';
import { planView } from './views/plan.js';

type Flags = AgentFlags & WorkFlags & { inputs?: number; dryRun?: boolean };

export const runCommand: Command = new Command('run')
  .description('have an agent translate each corpus, and grade what it leaves')
  .argument('<corpus...>', 'catalog names, or folders with a corpus.yaml')
  .addHelpText(
    'after',
    '\nExample:\n  translate-eval run zopfli --model qwen3-coder --base-url http://127.0.0.1:8080/v1',
  )
  .action(runAndReport);

for (const option of [...agentOptions(), inputsOption(), threadsOption(), sandboxOption(), jsonOption()]) {
  runCommand.addOption(option);
}
runCommand.option('--dry-run', 'check the settings and print the plan; call no model, and store nothing');

export async function runAndReport(corpora: string[], flags: Flags): Promise<void> {
  const request = { corpora, settings: await agentSettings(flags), inputs: flags.inputs };
  if (flags.dryRun) return await printPlan(request, flags);
  const { run } = await import('../jobs/run.js');
  await reportRun(flags, (options) => run(request, options));
}

async function printPlan(request: RunRequest, { sandbox, json }: Flags): Promise<void> {
  const { dryRun } = await import('../jobs/dry-run.js');
  const live = startLive();
  const attempts = await dryRun(request, { sandbox, onActivity: live.activity }).finally(live[Symbol.dispose]);
  if (json) printJsonOnce({ run: null, attempts });
  else print(planView(attempts));
}
