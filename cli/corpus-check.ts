import { Command } from 'commander';
import type { Check } from '../authoring/check/report.js';
import type { MachineOptions } from '../jobs/machinery.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { jsonOption, sandboxOption, threadsOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeCheck } from './views/check.js';

type Flags = MachineOptions & { json?: boolean };

export const checkCommand: Command = new Command('check')
  .description('find out whether a corpus is fit to grade with, and what its final probes do not reach')
  .argument('<corpus>', 'a catalog name, or a folder with a corpus.yaml')
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval corpus check ./my-corpus')
  .action(async (name: string, flags: Flags): Promise<void> => {
    const check = await checkLive(name, flags);
    if (flags.json) printJsonOnce(check);
    else print(describeCheck(check));
    process.exitCode = check.fit ? EXIT.ok : EXIT.failed;
  });

async function checkLive(name: string, flags: Flags): Promise<Check> {
  const { checkCorpus } = await import('../authoring/check/check.js');
  const { loadCorpus } = await import('../corpora/corpus.js');
  const { keepCheck } = await import('../jobs/corpora/keep.js');
  const { startMachinery } = await import('../jobs/machinery.js');
  using live = startLive();
  const corpus = await loadCorpus(name, { onActivity: live.activity });
  await using machinery = await startMachinery(flags);
  const check = await checkCorpus(corpus, machinery, live.activity);
  await keepCheck(corpus, check, machinery, live.line);
  return check;
}
