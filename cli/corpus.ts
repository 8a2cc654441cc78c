import { Command } from 'commander';
import { count } from '../system/text.js';
import { addCommand } from './corpus-add.js';
import { auditCommand } from './corpus-audit.js';
import { checkCommand } from './corpus-check.js';
import { importCommand } from './corpus-import.js';
import { mutateCommand } from './corpus-mutate.js';
import { startLive } from './live.js';
import { jsonOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { table } from './views/table.js';

export const corpusCommand: Command = new Command('corpus')
  .description('list, fetch, add, import, check, audit and mutate the C projects')
  .addHelpText('after', '\nExamples:\n  translate-eval corpus list\n  translate-eval corpus check wringer');

corpusCommand
  .command('list')
  .description('list the catalog')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval corpus list --json')
  .action(async ({ json }: { json?: boolean }): Promise<void> => {
    const listings = await (await import('../corpora/listing.js')).listCatalog();
    if (json) return printJsonOnce(listings);
    const rows = listings.map(({ name, difficulty, released, license, thirdParty, probes }) => [
      name,
      difficulty ?? '',
      released,
      license ?? '',
      String(probes.length),
      thirdParty ? 'fetched by hash' : 'our own',
    ]);
    print(table([['name', 'difficulty', 'released', 'licence', 'probes', 'C'], ...rows], { right: [4] }));
  });

corpusCommand
  .command('fetch')
  .description("put a corpus's C in the cache, so that later commands need no network")
  .argument('<corpus>', 'a catalog name, or a folder with a corpus.yaml')
  .option('--from <folder>', 'take the C from this folder in place of a download; its hash must still match')
  .addHelpText('after', '\nExample:\n  translate-eval corpus fetch zopfli')
  .action(async (name: string, { from }: { from?: string }): Promise<void> => {
    const { loadCorpus } = await import('../corpora/corpus.js');
    using live = startLive();
    const corpus = await loadCorpus(name, { from, onActivity: live.activity });
    const files = corpus.files.filter(({ role }) => role === 'project');
    live.line(
      `${corpus.name} is ready: ${count(files.length, 'file')} and ${count(corpus.probes.length, 'probe')}.`,
      process.stdout,
    );
  });

corpusCommand
  .addCommand(addCommand)
  .addCommand(importCommand)
  .addCommand(checkCommand)
  .addCommand(auditCommand)
  .addCommand(mutateCommand);
