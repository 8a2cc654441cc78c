import { Command, Option } from 'commander';
import { describeFindings, describeProbe, describeProgress } from '../graders/describe.js';
import type { Grade } from '../graders/result.js';
import type { GradeFolderOptions } from '../jobs/grade-folder.js';
import { InputError, messageOf } from '../system/errors.js';
import { exitCodeOf } from './exit-codes.js';
import { startLive } from './live.js';
import { inputsOption, jsonOption, repeatable, sandboxOption, seedOption, threadsOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { describeMeasures } from './views/findings.js';
import { modulesTable } from './views/progress.js';
import { replayHint } from './views/replay-hint.js';

type Flags = Pick<GradeFolderOptions, 'inputs' | 'seed' | 'replay' | 'speed' | 'threads' | 'sandbox'> & {
  probe?: string[];
  allowCrate?: string[];
  json?: boolean;
};

const MOST_ERRORS_SHOWN = 3;
const NAME_WIDTH = 16;

export const gradeCommand: Command = new Command('grade')
  .description('grade a Rust translation against the C')
  .argument('<corpus>', 'a catalog name, or a folder with a corpus.yaml')
  .argument('<candidate>', 'a folder with src/lib.rs')
  .option('--probe <name>', 'run only this probe, and let it decide the verdict; repeatable', repeatable)
  .addOption(inputsOption())
  .addOption(seedOption())
  .addOption(new Option('--replay <id>', 'run only this stored counterexample').conflicts(['probe', 'inputs', 'seed']))
  .option('--allow-crate <name@version>', 'let the candidate depend on this crate; repeatable', repeatable)
  .option('--no-speed', 'do not time a right translation against the C')
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval grade zopfli ./my-port --inputs 10000')
  .action(async (corpus: string, candidate: string, flags: Flags): Promise<void> => {
    const result = await gradeLive(corpus, candidate, flags).catch((error: unknown) => {
      if (flags.json && !(error instanceof InputError)) {
        printJsonOnce({ verdict: 'error', complete: false, progress: null, probes: [], error: messageOf(error) });
      }
      throw error;
    });
    const findings = describeFindings(result, MOST_ERRORS_SHOWN).map((text) => `${text}\n`);
    if (flags.json) printJsonOnce(result);
    else print(['', ...findings, flags.replay === undefined ? conclusion(result) : afterReplay(result)].join('\n'));
    process.exitCode = exitCodeOf(result.verdict);
  });

async function gradeLive(corpus: string, candidate: string, flags: Flags): Promise<Grade> {
  const { probe, allowCrate = [], json, ...options } = flags;
  const { gradeFolder } = await import('../jobs/grade-folder.js');
  const settings = [
    ...allowCrate.flatMap((crate) => ['--allow-crate', crate]),
    ...(options.sandbox ? [] : ['--no-sandbox']),
  ];
  using live = startLive();
  return await gradeFolder(corpus, candidate, {
    ...options,
    probes: probe,
    allowCrates: allowCrate,
    onActivity: live.activity,
    onProbe(result) {
      const again = replayHint([corpus, candidate, ...settings], result);
      live.line([describeProbe(result, NAME_WIDTH), ...again].join('\n'), json ? process.stderr : process.stdout);
    },
  });
}

/** One input says nothing of the fractions, or of whether the corpus is solved. */
function afterReplay({ probes }: Grade): string {
  return probes.every(({ status }) => status === 'passed')
    ? 'That input passes now. For a verdict, grade without --replay.'
    : 'That input does not pass yet.';
}

function conclusion(result: Grade): string {
  const caveats = [
    ...(result.complete ? [] : ['not complete: fewer probes or inputs than the corpus asks for']),
    ...(result.provenance.crates.length > 0 ? [`with ${result.provenance.crates.join(', ')}`] : []),
    ...(result.provenance.sandboxed ? [] : ['without the sandbox']),
  ];
  const verdict = `${result.verdict}${caveats.length > 0 ? ` (${caveats.join('; ')})` : ''}`;
  return [modulesTable(result), ...describeMeasures(result), `${verdict}\n${describeProgress(result.progress)}`].join(
    '\n\n',
  );
}
