import { Command, Option } from 'commander';
import type { AgentSettings } from '../agent/agents.js';
import { endpointFor } from '../agent/model/endpoint.js';
import type { MachineOptions } from '../jobs/machinery.js';
import type { RunStatus } from '../store/status.js';
import { InputError } from '../system/errors.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { inputsOption, jsonOption, sandboxOption, threadsOption, wholeNumber } from './options.js';
import { print, printError, printJsonOnce } from './output.js';
import { narrator } from './views/narrator.js';
import { statusView } from './views/status.js';

type Flags = MachineOptions & {
  agent?: AgentSettings['agent'];
  model?: string;
  baseUrl?: string;
  recording?: string;
  maxTurns?: number;
  inputs?: number;
  json?: boolean;
};

export const runCommand: Command = new Command('run')
  .description('have an agent translate each corpus, and grade what it leaves')
  .argument('<corpus...>', 'catalog names, or folders with a corpus.yaml')
  .option('--model <name>', 'the model for the built-in loop; its key is read from OPENAI_API_KEY')
  .option('--base-url <url>', 'an OpenAI-compatible endpoint other than OpenAI')
  .addOption(
    new Option('--agent <name>', 'who translates (default with --model: loop)').choices(['loop', 'replay', 'none']),
  )
  .option('--recording <file>', "the turns to replay, in place of the corpus's replay.jsonl")
  .option('--max-turns <count>', 'stop an attempt after this many model turns, and grade what exists', wholeNumber(1))
  .addOption(inputsOption())
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    '\nExample:\n  translate-eval run zopfli --model qwen3-coder --base-url http://127.0.0.1:8080/v1',
  )
  .action(runAndReport);

export async function runAndReport(corpora: string[], flags: Flags): Promise<void> {
  const status = await runLive(corpora, flags);
  if (flags.json) printJsonOnce(status);
  else print(`\n${statusView(status, { showErrors: false })}`);
  for (const { id, error } of status.attempts) if (error) printError(`${id}: ${error}`);
  if (status.attempts.some(({ verdict }) => verdict === 'error')) process.exitCode = EXIT.couldNotTell;
}

async function runLive(corpora: string[], flags: Flags): Promise<RunStatus> {
  const { inputs, threads, sandbox } = flags;
  const settings = { ...agentSettings(flags), inputs };
  const { run } = await import('../jobs/run.js');
  using live = startLive();
  return await run(corpora, settings, { threads, sandbox, onActivity: live.activity, onEvent: narrator(live.line) });
}

function agentSettings({ agent = 'loop', model, baseUrl, recording, maxTurns }: Flags): AgentSettings {
  if (recording !== undefined && agent !== 'replay') throw new InputError('--recording goes with --agent replay.');
  if (agent === 'loop') {
    if (!model) throw new InputError('Say who translates: --model NAME, --agent replay or --agent none.');
    return { agent, endpoint: endpointFor(model, baseUrl), maxTurns };
  }
  if (model !== undefined || baseUrl !== undefined) {
    throw new InputError(`--agent ${agent} asks no model, so it takes neither --model nor --base-url.`);
  }
  return agent === 'replay' ? { agent, recording, maxTurns } : { agent };
}
