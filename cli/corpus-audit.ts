import { Command, InvalidArgumentError, Option } from 'commander';
import type { AuditOptions } from '../authoring/audit/audit.js';
import type { Audit } from '../authoring/audit/report.js';
import type { MachineOptions } from '../jobs/machinery.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { jsonOption, repeatable, sandboxOption, threadsOption, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeAudit, describeSurvivor } from './views/audit.js';

type Flags = MachineOptions &
  Pick<AuditOptions, 'sample' | 'seed' | 'inputs' | 'longest' | 'only'> & { min?: number; json?: boolean };

const EXAMPLES = `
Examples:
  translate-eval corpus audit wringer --min 95
  translate-eval corpus audit zopfli --only 3f9c01d2ab --inputs 200000 --longest 1048576`;

export const auditCommand: Command = new Command('audit')
  .description('plant faults in the C, and report the share that the final probes catch')
  .argument('<corpus>', 'a catalog name, or a folder with a corpus.yaml')
  .option('--sample <count>', 'how many faults to try', wholeNumber(1), 100)
  .addOption(
    new Option('--only <id>', 'try this fault in place of a sample; repeatable')
      .argParser(repeatable)
      .conflicts('sample'),
  )
  .option('--inputs <count>', 'for each fault and final probe (default: 20000, or fewer dear ones)', wholeNumber(1))
  .option(
    '--longest <bytes>',
    'leave out the size classes above this (default: 65536 where they are dear)',
    wholeNumber(64),
  )
  .option('--seed <number>', 'chooses the sample and the inputs', wholeNumber(0), 0)
  .option('--min <percent>', 'exit with 1 if less is caught, not counting listed equivalents', percentage)
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', EXAMPLES)
  .action(async (name: string, flags: Flags): Promise<void> => {
    const audit = await auditLive(name, flags);
    const { min, json } = flags;
    const { caught, total } = audit.withoutEquivalents;
    const isMissed = min !== undefined && (audit.raw.total === 0 || caught * 100 < min * total);
    if (json) printJsonOnce(audit);
    else print(`${describeAudit(audit)}${isMissed ? `\nThat misses the ${min}% that --min asks for.` : ''}`);
    process.exitCode = isMissed ? EXIT.failed : EXIT.ok;
  });

async function auditLive(name: string, flags: Flags): Promise<Audit> {
  const { auditCorpus } = await import('../authoring/audit/audit.js');
  const { readEquivalents } = await import('../authoring/audit/equivalent.js');
  const { loadCorpus } = await import('../corpora/corpus.js');
  const { prepareGrader } = await import('../graders/grader.js');
  const { keepAudit } = await import('../jobs/corpora/keep.js');
  const { startMachinery } = await import('../jobs/machinery.js');
  using live = startLive();
  const corpus = await loadCorpus(name, { onActivity: live.activity });
  const equivalents = await readEquivalents(corpus);
  await using machinery = await startMachinery(flags);
  const audit = await auditCorpus(await prepareGrader(corpus, machinery, live.activity), {
    ...flags,
    equivalents,
    onActivity: live.activity,
    onTried(tried) {
      if (tried.outcome === 'survived')
        live.line(describeSurvivor(tried), flags.json ? process.stderr : process.stdout);
    },
  });
  // Chosen faults are no sample, and so give no score.
  if (!flags.only?.length) await keepAudit(corpus, audit, live.line);
  return audit;
}

function percentage(text: string): number {
  const value = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (value <= 100) return value;
  throw new InvalidArgumentError('It must be a number from 0 to 100.');
}
