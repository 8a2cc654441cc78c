import { constants } from 'node:os';
import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import { hasCode, InputError, messageOf } from '../system/errors.js';
import { VERSION } from '../system/version.js';
import { cacheCommand } from './cache.js';
import { corpusCommand } from './corpus.js';
import { demoCommand } from './demo.js';
import { doctorCommand } from './doctor.js';
import { EXIT } from './exit-codes.js';
import { exportCommand } from './export.js';
import { gradeCommand } from './grade.js';
import { mcpCommand } from './mcp.js';
import { printError, printJsonOnce } from './output.js';
import { regradeCommand } from './regrade.js';
import { resumeCommand } from './resume.js';
import { runCommand } from './run.js';
import { statusCommand } from './status.js';

/** Commands import their work only once chosen, so that `status` does not wait for LangChain or tree-sitter. */
export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('translate-eval')
    .description('Measures how well a model or agent translates a real C project into safe Rust.')
    .version(VERSION);
  for (const command of [
    runCommand,
    resumeCommand,
    mcpCommand,
    statusCommand,
    gradeCommand,
    regradeCommand,
    exportCommand,
    corpusCommand,
    cacheCommand,
    demoCommand,
    doctorCommand,
  ]) {
    program.addCommand(command);
  }
  throwInsteadOfExiting(program);

  // By way of `exit`, scratch folders are removed. Every event is already committed.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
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

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

/** Says what went wrong, once and without a stack trace, and returns the exit code. */
function report(error: unknown, args: string[]): number {
  const isSaid = error instanceof CommanderError;
  if (isSaid && error.exitCode === 0) return EXIT.ok;
  if (!isSaid) printError(process.env.TRANSLATE_EVAL_DEBUG ? inspect(error) : messageOf(error));
  if (args.includes('--json')) printJsonOnce({ error: messageOf(error) });
  return isSaid || error instanceof InputError ? EXIT.badInput : EXIT.couldNotTell;
}
