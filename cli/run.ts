import { basename } from 'node:path';
import { Command } from 'commander';
import { MANIFEST_FILE } from '../corpora/catalog.js';
import type { RunRequest } from '../jobs/plan.js';
import { DEFAULT_POLICY } from '../store/runs.js';
import { InputError } from '../system/errors.js';
import { isNamed } from '../system/saved-file.js';
import { type AgentFlags, agentOptions, agentSettings, givenFlags, judgeFrom } from './agent-options.js';
import { startLive } from './live.js';
import { inputsOption, jsonOption, sandboxOption, threadsOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { reportRun, type WorkFlags } from './report-run.js';
import {
  type PolicyFlags,
  policyFrom,
  policyOptions,
  type VariantFlags,
  variantOptions,
  variantsFrom,
} from './run-options.js';
import { planView } from './views/plan.js';

type Flags = AgentFlags & WorkFlags & PolicyFlags & VariantFlags & { inputs?: number; dryRun?: boolean };

const EXAMPLES = `
Examples:
  translate-eval run zopfli --model qwen3-coder --base-url http://127.0.0.1:8080/v1
  translate-eval run batch.yaml`;

export const runCommand: Command = new Command('run')
  .description('have an agent translate each corpus, and grade what it leaves; or do so for a whole batch')
  .argument('<corpus...>', 'catalog names, or folders with a corpus.yaml; or one batch file')
  .addHelpText('after', EXAMPLES)
  .action(runAndReport);

for (const option of [
  ...agentOptions(),
  ...variantOptions(),
  ...policyOptions(),
  inputsOption(),
  threadsOption(),
  sandboxOption(),
  jsonOption(),
]) {
  runCommand.addOption(option);
}
runCommand.option('--dry-run', 'check the settings and print the plan; call no model, and store nothing');

export async function runAndReport(targets: string[], flags: Flags): Promise<void> {
  const request = await (targets.some(isBatchFile) ? requestOfBatch(targets, flags) : requestOfFlags(targets, flags));
  if (flags.sandbox === false && request.translators.some(({ agent }) => agent === 'command')) {
    throw new InputError('--agent command needs the sandbox, which keeps the verdict and any reference from it.');
  }
  if (flags.dryRun) return await printPlan(request, flags);
  const { run } = await import('../jobs/run.js');
  await reportRun(flags, (options) => run(request, { ...options, detach: flags.detach }));
}

function isBatchFile(target: string): boolean {
  return /\.ya?ml$/i.test(target) && !isNamed(basename(target), MANIFEST_FILE);
}

async function requestOfFlags(corpora: string[], flags: Flags): Promise<RunRequest> {
  const policy = { ...DEFAULT_POLICY, ...policyFrom(flags) };
  const translators = [await agentSettings(flags)];
  if (flags.agent === 'predict-output' && (flags.judge ?? flags.inputs) !== undefined)
    throw new InputError('--judge and --inputs are for grading a translation, and predict-output makes none.');
  const [variants, judge] = [variantsFrom(flags), await judgeFrom(flags)];
  return { corpora, variants, translators, judge, repeats: 1, inputs: flags.inputs, policy };
}

async function requestOfBatch([path = '', ...others]: string[], flags: Flags): Promise<RunRequest> {
  if (others.length > 0) throw new InputError('Give either corpora, or one batch file that lists them.');
  const stray = givenFlags(flags).find((flag) => flag !== '--base-url' && flag !== '--models');
  if (stray)
    throw new InputError(`${stray} does not go with a batch. Agents, models, limits and the judge belong in ${path}.`);
  if (flags.variant || flags.variantSeed !== undefined)
    throw new InputError(`A batch's variants belong in ${path}, as variants and variant_seed.`);
  const { batchRequest } = await import('../jobs/batch/request.js');
  const { inputs, baseUrl, models: modelsFile } = flags;
  return await batchRequest(path, { inputs, baseUrl, modelsFile, policy: policyFrom(flags) });
}

async function printPlan(request: RunRequest, { sandbox, detach, json }: Flags): Promise<void> {
  const { dryRun } = await import('../jobs/dry-run.js');
  const live = startLive();
  const options = { sandbox, detach, onActivity: live.activity, onNotice: live.line };
  const plan = await dryRun(request, options).finally(live[Symbol.dispose]);
  if (json) printJsonOnce(plan);
  else print(planView(plan));
}
