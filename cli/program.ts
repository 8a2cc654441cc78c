import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import { hasCode, InputError, messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';
import { EXIT } from './exit-codes.js';
import { printError, printJsonOnce } from './output.js';
import { handleSignals } from './signals.js';

/** Only the chosen one is loaded, so that `status` does not wait for the others' libraries. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  run: async () => (await import('./run.js')).runCommand,
  resume: async () => (await import('./resume.js')).resumeCommand,
  cancel: async () => (await import('./cancel.js')).cancelCommand,
  worker: async () => (await import('./worker.js')).workerCommand,
  mcp: async () => (await import('./mcp.js')).mcpCommand,
  status: async () => (await import('./status.js')).statusCommand,
  serve: async () => (await import('./serve.js')).serveCommand,
  token: async () => (await import('./token.js')).tokenCommand,
  grade: async () => (await import('./grade.js')).gradeCommand,
  regrade: async () => (await import('./regrade.js')).regradeCommand,
  judge: async () => (await import('./judge.js')).judgeCommand,
  report: async () => (await import('./report.js')).reportCommand,
  predict: async () => (await import('./predict.js')).predictCommand,
  ask: async () => (await import('./ask.js')).askCommand,
  export: async () => (await import('./export.js')).exportCommand,
  corpus: async () => (await import('./corpus.js')).corpusCommand,
  cache: async () => (await import('./cache.js')).cacheCommand,
  demo: async () => (await import('./demo.js')).demoCommand,
  doctor: async () => (await import('./doctor.js')).doctorCommand,
};

const EXAMPLES = `
Examples:
  translate-eval demo
  translate-eval run zopfli --model gpt-5
  translate-eval serve`;

export async function runProgram(args: string[]): Promise<void> {
  const program = await programWith(args[0]);
  handleSignals();
  // A reader that leaves, as `head` does, must not end hours of work.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => hasCode(error, 'EPIPE') || process.exit(EXIT.couldNotTell));
  }
  // Node would exit with 1, which says that a candidate is wrong.
  process.on('uncaughtException', (error) => process.exit(report(error, args)));

  await program.parseAsync(args, { from: 'user' }).catch((error: unknown) => {
    process.exitCode = report(error, args);
  });
}

/** With that one command, or else with all. */
export async function programWith(wanted?: string): Promise<Command> {
  const program = new Command('translate-eval')
    .description('Measures how well a model or agent translates a real C project into safe Rust.')
    .version(VERSION)
    .addHelpText('after', EXAMPLES);
  const chosen = Object.entries(COMMANDS).filter(([name]) => name === wanted);
  for (const [, load] of chosen.length > 0 ? chosen : Object.entries(COMMANDS)) program.addCommand(await load());
  throwInsteadOfExiting(program);
  return program;
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

/** Says what went wrong, once and without a stack trace, and returns the exit code. */
function report(error: unknown, args: string[]): number {
  const isSaid = error instanceof CommanderError;
  if (isSaid && error.exitCode === 0) return EXIT.ok;
  if (!isSaid) printError(process.env.TRANSLATE_EVAL_DEBUG ? inspect(error) : messageOf(error));
  if (args.includes('--json')) printJsonOnce({ error: messageOf(error).replace(/^error: /, '') });
  return isSaid || error instanceof InputError ? EXIT.badInput : EXIT.couldNotTell;
}
