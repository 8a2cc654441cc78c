import { Command } from 'commander';
import { cacheRoot, listEntries, type StoredEntry } from '../system/cache-entries.js';
import { clearCache } from '../system/cache-evict.js';
import { cacheLimit, sizeText } from '../system/cache-limit.js';
import { groupBy, sum } from '../system/collections.js';
import { whole } from '../system/figures.js';
import { cacheFolder } from '../system/paths.js';
import { jsonOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { table } from './views/table.js';

type Amount = { entries: number; bytes: number };

export const cacheCommand: Command = new Command('cache')
  .description('show where the cache is, its size and its limit')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval cache')
  .action(async ({ json }: { json?: boolean }): Promise<void> => {
    const [folder, limitBytes] = [cacheFolder(), cacheLimit()];
    const entries = await listEntries(cacheRoot());
    const total = amountOf(entries);
    const kinds = [...groupBy(entries, ({ kind }) => kind)]
      .map(([kind, group]) => ({ kind, ...amountOf(group) }))
      .sort((a, b) => b.bytes - a.bytes);
    if (json) return printJsonOnce({ folder, limitBytes, ...total, kinds });

    print(`${folder} holds ${sizeText(total.bytes)}. The limit is ${sizeText(limitBytes)}.`);
    const rows = kinds.map(({ kind, entries, bytes }) => [kind, whole(entries), sizeText(bytes)]);
    if (rows.length > 0) print(`\n${table([['kind', 'entries', 'size'], ...rows], { right: [1, 2] })}`);
  });

cacheCommand
  .command('clear')
  .description('remove every entry that no running process is using')
  .option('--keep-downloads', 'keep the fetched C, which takes the network to get again')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExample:\n  translate-eval cache clear --keep-downloads')
  .action(async (options: { keepDownloads?: boolean }): Promise<void> => {
    const evicted = await clearCache(options);
    const [removed, inUse] = [amountOf(evicted.removed), amountOf(evicted.inUse)];
    // Commander gives a flag to the first command that knows it, wherever it stands.
    if (cacheCommand.opts().json) return printJsonOnce({ removed, inUse });
    print(`Removed ${sizeText(removed.bytes)} from ${cacheFolder()}.`);
    if (inUse.entries > 0) print(`Kept ${sizeText(inUse.bytes)} that running processes are using.`);
  });

function amountOf(entries: StoredEntry[]): Amount {
  return { entries: entries.length, bytes: sum(entries.map(({ bytes }) => bytes)) };
}
