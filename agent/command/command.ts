import { setTimeout as sleep } from 'node:timers/promises';
import type { Corpus } from '../../corpora/corpus.js';
import { sum } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { indent } from '../../system/text.js';
import { ofType, type StopReason } from '../events.js';
import type { Log } from '../log.js';
import type { CommandSettings } from '../settings.js';
import type { Agent, Task } from '../task.js';
import { gradeAsItChanges, openWholeProject } from '../whole-project.js';
import { openWorkbench } from '../workbench.js';
import { serveCalls } from './calls.js';
import { layOutFolders } from './folders.js';
import { type Program, startProgram } from './program.js';
import { readSecrets, type Secrets } from './secrets.js';
import { snapshotter } from './snapshot.js';
import { requireStartable } from './startable.js';
import { Transcript } from './transcript.js';

/** How much of the program's work and time a `kill -9` can lose. */
const TICK_SECONDS = 2;

/** Any program as the agent. Fails now if it could not start. */
export async function commandAgent(settings: CommandSettings, corpus: Corpus): Promise<Agent> {
  const secrets = readSecrets(settings);
  await requireStartable(settings, corpus);
  return (task) => runCommand(task, settings, secrets);
}

async function runCommand(task: Task, settings: CommandSettings, secrets: Secrets): Promise<StopReason> {
  const { log } = task;
  const secondsLeft = (): number =>
    (settings.limits.attempt.seconds ?? Infinity) - sum(ofType(log.events, 'worked').map(({ seconds }) => seconds));
  if (ofType(log.events, 'exit').at(-1)?.code === 0) return 'finished';
  if (secondsLeft() <= 0) return 'time-limit';

  // Exploring the C is our work, and stays off the program's clock.
  await task.grader();
  await using folders = await layOutFolders(task, await openWholeProject(task, 'command.md'));
  const snapshot = snapshotter(folders.workspace, log, secrets.scrubCode);
  const transcript = new Transcript(log, secrets.scrub, secrets.longest);
  // Its clock runs on through a call, which therefore must not wait for other attempts.
  using workbench = openWorkbench({ ...task, inTurn: (work) => work() }, { only: ['check', 'test'] });
  await using _grading = gradeAsItChanges(task);
  await using calls = await serveCalls(folders.tools, { task, workbench, snapshot, scrub: secrets.scrub });
  await using program = startProgram(task, settings, folders, secrets.values, (text) => transcript.add(text));
  task.onActivity('running the command');

  const keepUp = async (): Promise<void> => {
    transcript.note();
    await snapshot();
  };
  const code = await Promise.race([watch(program, log, secondsLeft, keepUp), calls.failed]).finally(async () => {
    await program[Symbol.asyncDispose]();
    transcript.noteRest();
    await snapshot();
  });
  if (code === 'time-limit') return code;
  await log.record({ type: 'exit', code });
  if (code === 0 || (code === 1 && endsWithFailedCall(log, transcript.lastLines()))) return 'finished';
  throw new EvaluatorError(describeFailure(code, transcript.lastLines()));
}

/** Keeps the log up with the program, until that exits or its time is up. */
async function watch(
  program: Program,
  log: Log,
  secondsLeft: () => number,
  keepUp: () => Promise<void>,
): Promise<number | null | 'time-limit'> {
  for (let since = performance.now(); ; ) {
    const tick = sleep(Math.min(TICK_SECONDS, secondsLeft()) * 1000, 'running' as const, { ref: false });
    const code = await Promise.race([program.exited, tick]);
    const now = performance.now();
    log.note({ type: 'worked', seconds: (now - since) / 1000 });
    since = now;
    if (code !== 'running') return code;
    if (secondsLeft() <= 0) return 'time-limit';
    await keepUp();
  }
}

/** A script that ends with a failing `check` or `test` exits with its 1. A crash has something of its own to say. */
function endsWithFailedCall({ events }: Log, lastLines: string): boolean {
  const last = ofType(events, 'tool-result').at(-1);
  return last?.isError === true && lastLines.endsWith(last.output.trim().split('\n').at(-1)?.slice(-200) ?? '');
}

/** A harness that lost its endpoint looks like any other that fails, and that must not count against the model. */
function describeFailure(code: number | null, lastLines: string): string {
  const how = code === null ? 'was killed' : `exited with ${code}`;
  const hint = code === 126 || code === 127 ? ' If it lacks a file of yours, start a new run with --share PATH.' : '';
  const output = lastLines ? ` Its output ended:\n${indent(lastLines)}` : '';
  return `The command ${how}. Its work is kept, and resume starts it again.${hint}${output}`;
}
