import { Command } from 'commander';
import type { Mutated } from '../authoring/mutate/mutate.js';
import { COMBINATIONS, OPERATORS, parseOperators } from '../authoring/mutate/recipe.js';
import { Refusal } from '../authoring/mutate/refusal.js';
import type { MachineOptions } from '../jobs/machinery.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { jsonOption, sandboxOption, threadsOption, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeMutated } from './views/mutate.js';

type Flags = MachineOptions & { operator: string[]; seed: number; inputs?: number; out: string; json?: boolean };

const HELP = `
Operators:
  ${OPERATORS.join('\n  ')}

Combinations:
  ${[...COMBINATIONS].map(([name, operators]) => `${name.padEnd(28)}${operators.join('+')}`).join('\n  ')}

Examples:
  translate-eval corpus mutate wringer --operator for-to-while --out ./wringer-while
  translate-eval corpus mutate zopfli --operator rename-random strip-comments disguise-files --seed 7 --out ./unseen`;

export const mutateCommand: Command = new Command('mutate')
  .description('rewrite a corpus without changing its behaviour, and check that against the original')
  .argument('<corpus>', 'a catalog name, or a folder with a corpus.yaml')
  .requiredOption('--operator <names...>', 'operators and combinations: listed, repeated, or joined by "+"')
  .requiredOption('--out <folder>', 'where to write the variant; it must be new or empty')
  .option('--seed <number>', 'chooses the names, constants and tautologies', wholeNumber(0), 0)
  .option('--inputs <count>', 'to compare for each probe, besides its pool (default: 1000)', wholeNumber(1))
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', HELP)
  .action(async (name: string, flags: Flags): Promise<void> => {
    try {
      const mutated = await mutateLive(name, flags);
      if (flags.json) printJsonOnce({ ...mutated, out: flags.out });
      else print(describeMutated(mutated, flags.out));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (flags.json) printJsonOnce({ refused: error.message });
      else print(`${error.message}\nThe variant is refused, and nothing was written.`);
      process.exitCode = EXIT.failed;
    }
  });

async function mutateLive(name: string, flags: Flags): Promise<Mutated> {
  const operators = parseOperators(flags.operator);
  const { requireFreeFolder, writeCorpus } = await import('../authoring/add/corpus-folder.js');
  const { mutateCorpus } = await import('../authoring/mutate/mutate.js');
  const { loadCorpus } = await import('../corpora/corpus.js');
  const { startMachinery } = await import('../jobs/machinery.js');
  const { readFiles } = await import('../system/files.js');
  requireFreeFolder(flags.out);
  using live = startLive();
  const onActivity = live.activity;
  const original = await loadCorpus(name, { onActivity });
  await using machinery = await startMachinery(flags);
  const { folder, report } = await mutateCorpus(original, { ...flags, operators, onActivity }, machinery);
  writeCorpus(flags.out, await readFiles(folder, ['**', '**/.*', '**/.*/**']));
  return report;
}
