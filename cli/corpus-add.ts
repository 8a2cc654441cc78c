import { Command, InvalidArgumentError } from 'commander';
import type { AddOptions } from '../authoring/add/add.js';
import type { Added } from '../authoring/add/report.js';
import type { MachineOptions } from '../jobs/machinery.js';
import { InputError } from '../system/errors.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { baseUrlOption, jsonOption, modelsOption, sandboxOption, threadsOption, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeAdded } from './views/add.js';

type ModelFlags = { model?: string; baseUrl?: string; models?: string; rounds?: number };

type Flags = MachineOptions &
  ModelFlags &
  Pick<AddOptions, 'out' | 'ref' | 'name' | 'function' | 'main'> & { json?: boolean };

const ROUNDS = 3;

export const addCommand: Command = new Command('add')
  .description('make a corpus of your own C: find its sources, write probes, and check them')
  .argument('<source>', "a project's folder, one C file, or a git URL")
  .requiredOption('--out <folder>', 'where to write the corpus; it must be new or empty')
  .option('--ref <ref>', "a tag, branch or commit (default: the repository's HEAD)")
  .option('--function <name>', 'only this function, with what it needs')
  .option('--main <file>', 'the program to probe, where the project has several')
  .option('--name <name>', "what results call the corpus (default: the project's folder)", corpusName)
  .option('--model <name>', 'a model that writes the probes which no rule can')
  .addOption(baseUrlOption())
  .addOption(modelsOption())
  .option('--rounds <count>', `how often the model is asked about each file (default: ${ROUNDS})`, wholeNumber(1, 100))
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval corpus add ~/src/my-library --out ./my-corpus')
  .action(async (source: string, flags: Flags): Promise<void> => {
    const added = await addLive(source, flags);
    if (flags.json) printJsonOnce(added);
    else print(describeAdded(added));
    process.exitCode = added.model?.failure ? EXIT.couldNotTell : EXIT.ok;
  });

async function addLive(source: string, flags: Flags): Promise<Added> {
  const { addCorpus } = await import('../authoring/add/add.js');
  const { startMachinery } = await import('../jobs/machinery.js');
  const model = await modelOf(flags);
  using live = startLive();
  await using machinery = await startMachinery(flags);
  return await addCorpus(
    source,
    { ...flags, model, rounds: flags.rounds ?? ROUNDS, onActivity: live.activity },
    machinery,
  );
}

async function modelOf({ model: name, baseUrl, models, rounds }: ModelFlags): Promise<AddOptions['model']> {
  if (name === undefined) {
    if ((baseUrl ?? models ?? rounds) === undefined) return undefined;
    throw new InputError('--base-url, --models and --rounds go with --model NAME.');
  }
  const { endpointFor } = await import('../agent/model/endpoint.js');
  const { chatModel } = await import('../agent/model/chat.js');
  return { ...chatModel(await endpointFor(name, { baseUrl, modelsFile: models })), name };
}

function corpusName(text: string): string {
  if (/^\w[\w.+-]*$/.test(text)) return text;
  throw new InvalidArgumentError('It may hold only letters, digits and . + - _');
}
