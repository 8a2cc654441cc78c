import { Command, InvalidArgumentError, Option } from 'commander';
import type { ReportOptions } from '../jobs/report/options.js';
import { readReport } from '../jobs/report/report.js';
import { AXES } from '../jobs/report/schema.js';
import { InputError } from '../system/errors.js';
import { jsonOption, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import { toMarkdown, toTerminal } from './views/report/render.js';
import { sectionsOf } from './views/report/sections.js';

type Flags = Omit<ReportOptions, 'compare' | 'cutoffs'> & {
  compare?: string[];
  cutoff?: ReportOptions['cutoffs'];
  all?: boolean;
  byCorpus?: boolean;
  markdown?: boolean;
  json?: boolean;
};

const WIDEST = 120;

const EXAMPLES = `
Examples:
  translate-eval report
  translate-eval report --all --as-of 2026-03-31 --markdown > leaderboard.md
  translate-eval report nightly --compare gpt-5 qwen3-coder`;

export const reportCommand: Command = new Command('report')
  .description('show the leaderboard, with how much of each score may be noise, hacks or memory')
  .argument('[runs...]', 'their names (default: the latest)')
  .option('--all', 'every run in the store')
  .option('--compare <names...>', 'compare two entrants by paired differences')
  .option('--as-of <date>', 'use only what was known by the end of that day (UTC), or by that time')
  .option('--released-from <date>', 'only corpora released on or after that day, month or year')
  .option('--released-to <date>', 'only corpora released on or before it')
  .option('--cutoff <model=date>', "a model's training cutoff, in place of the models file's; repeatable", cutoffs)
  .option('--common', 'only corpora at which every entrant has a scored attempt')
  .option('--on-variants', 'score variants in place of their originals, in every table')
  .option('--include-incomplete', 'also score grades on fewer inputs than the corpus asks for')
  .option('--all-versions', 'also score grades on other versions of a corpus')
  .option('--without-flagged', 'in every table, score 0 for an attempt that the judge flagged')
  .option('-k, --k <list>', 'for pass@k and Opt@k, such as 1,5 (default: 1, and the most that the repeats allow)', ks)
  .addOption(new Option('--curve <axis>', 'what the progress curve is drawn over (default: tokens)').choices(AXES))
  .option('--horizon <amount>', 'where the curve ends (default: the most spent on that corpus)', wholeNumber(1))
  .option('--by-corpus', "also list each entrant's result on each corpus")
  .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
  .addOption(jsonOption())
  .addHelpText('after', EXAMPLES)
  .action(
    async (runs: string[], { all, compare, cutoff, byCorpus, markdown, json, ...flags }: Flags): Promise<void> => {
      if (all && runs.length > 0) throw new InputError('Give either the names of runs or --all.');
      const report = await readReport(all ? 'all' : runs, { ...flags, compare: pairOf(compare), cutoffs: cutoff });
      if (json) return printJsonOnce(report);
      const sections = sectionsOf(report, { byCorpus });
      const width = (process.stdout.isTTY ? process.stdout.columns : Number(process.env.COLUMNS)) || WIDEST;
      print(markdown ? toMarkdown(sections) : toTerminal(sections, Math.min(width, WIDEST)));
    },
  );

function pairOf(names: string[] | undefined): [string, string] | undefined {
  if (names === undefined || names.length === 2) return names as [string, string] | undefined;
  throw new InputError(`--compare takes two names, and got ${names.length}. The names of runs go before it.`);
}

function ks(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(',').map((each) => wholeNumber(1, 1_000_000)(each.trim()))];
}

function cutoffs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, date] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (name && date) return [...earlier, [name, date]];
  throw new InvalidArgumentError('It must be MODEL=DATE, such as gpt-5=2024-09.');
}
