import { Command, Option } from 'commander';
import type { MachineOptions } from '../jobs/machinery.js';
import type { McpRequest } from '../jobs/mcp.js';
import type { Observers } from '../jobs/worker.js';
import { InputError } from '../system/errors.js';
import { mcpSettings, takes } from './agent-options.js';
import { EXIT } from './exit-codes.js';
import { limitOptions } from './limit-options.js';
import { inputsOption, sandboxOption, threadsOption } from './options.js';

type Flags = MachineOptions & { model?: string; inputs?: number; resume?: string | true };

/** The limits that cannot hold are known too, so that their refusal can say why. */
const SETTINGS = [
  new Option('--model <name>', "the name under which the client's results count"),
  inputsOption(),
  ...limitOptions().map((option) => option.hideHelp(!takes('mcp', option.long ?? ''))),
];

export const mcpCommand: Command = new Command('mcp')
  .description('serve the task and its tools over stdio, so that an MCP client is the agent')
  .argument('[corpus]', 'a catalog name, or a folder with a corpus.yaml')
  .addOption(
    new Option('--resume [run]', 'go on with an attempt that a client left (default: the latest run)').conflicts(
      SETTINGS.map((option) => option.attributeName()),
    ),
  )
  .addHelpText(
    'after',
    '\nA turn here is one tool call.\n\nExample, as the command that a client starts:\n  translate-eval mcp zopfli --model my-agent',
  )
  .action(serve);

for (const option of [...SETTINGS, threadsOption(), sandboxOption()]) mcpCommand.addOption(option);

async function serve(corpus: string | undefined, flags: Flags): Promise<void> {
  const request = requestOf(corpus, flags);
  const { serveAttempt } = await import('../jobs/mcp.js');
  const state = await serveAttempt(request, { threads: flags.threads, sandbox: flags.sandbox, onEvent: tell });
  // Building or exploring may still be under way, for a client that is gone.
  process.stdout.write('', () => process.exit(state === 'errored' ? EXIT.couldNotTell : EXIT.ok));
}

function requestOf(corpus: string | undefined, flags: Flags): McpRequest {
  const { resume, inputs } = flags;
  if (corpus !== undefined && resume === undefined) return { corpus, settings: mcpSettings(flags), inputs };
  if (corpus === undefined && resume !== undefined) return { resume: resume === true ? undefined : resume };
  throw new InputError('Give either a corpus, to start an attempt, or --resume, to go on with one.');
}

/** The client reads standard error too, so nothing of the verdict goes there. */
const tell: Observers['onEvent'] = ({ type }, { id, corpus }) => {
  if (type === 'start') process.stderr.write(`${id}: ${corpus}. To follow it: translate-eval status --watch\n`);
  if (type === 'error') process.stderr.write(`error: ${id} ended in an error, which translate-eval status shows.\n`);
};
