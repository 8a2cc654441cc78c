import { Command, InvalidArgumentError } from 'commander';
import type { Import } from '../authoring/import/report.js';
import { parseDate } from '../system/dates.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { jsonOption, sandboxOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeImport } from './views/import.js';

type Flags = { out: string; released?: string; license?: string; sandbox?: boolean; json?: boolean };

export const importCommand: Command = new Command('import')
  .description("make corpora of TRACTOR's program cases, and check their vectors against the C")
  .argument('<source>', 'a case, which holds test_case/ and test_vectors/, or a folder with cases below it')
  .requiredOption('--out <folder>', 'a new folder: the corpus of one case, or a place for those of many')
  .option('--released <date>', 'when the C became public, as YYYY-MM-DD (default: its last change)', date)
  .option('--license <name>', "the C's licence")
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval corpus import Public-Tests/B01_synthetic --out corpora')
  .action(async (source: string, flags: Flags): Promise<void> => {
    const report = await importLive(source, flags);
    if (flags.json) printJsonOnce(report);
    else print(describeImport(report));
    process.exitCode = exitCodeOf(report);
  });

async function importLive(source: string, { sandbox, ...options }: Flags): Promise<Import> {
  const { importCases } = await import('../authoring/import/import.js');
  const { findToolchain } = await import('../system/toolchain.js');
  using live = startLive();
  return await importCases(source, await findToolchain({ sandbox }), { ...options, onActivity: live.activity });
}

function exitCodeOf({ cases }: Import): number {
  if (cases.some(({ status }) => status === 'refused')) return EXIT.badInput;
  const vectors = cases.flatMap((each) => (each.status === 'imported' ? each.vectors : []));
  return vectors.some(({ status }) => status === 'failed') ? EXIT.failed : EXIT.ok;
}

function date(text: string): string {
  const parsed = parseDate(text);
  if ('problem' in parsed) throw new InvalidArgumentError(`It ${parsed.problem}.`);
  return parsed.date;
}
