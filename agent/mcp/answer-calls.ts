import { setTimeout as sleep } from 'node:timers/promises';
import type { StopReason } from '../events.js';
import type { Budget } from '../limits.js';
import type { Task } from '../task.js';
import { gradeAsItChanges, openWholeProject, TASK_FILE } from '../whole-project.js';
import { openWorkbench, type Workbench } from '../workbench.js';
import type { Inbox, Request } from './inbox.js';
import { secondsLeft, whyStop } from './stop.js';

export type Line = {
  inbox: Inbox;
  /** Called between calls. It never resolves once the client is gone. */
  whileConnected: () => Promise<void>;
  /** Resolves when the attempt has its verdict, or has failed. */
  ended: Promise<void>;
};

export const ACTING = 'mcp.md';

/** How soon a silent client is found to be gone, or out of time. */
const LOOK_UP_MS = 250;
/** Well under the 60 s after which a client gives up on a call, so that the test itself has time too. */
const EXPLORING_WAIT_MS = 20_000;

const EXPLORING = 'The C is still being explored, which can take minutes the first time. Work on, and test later.';
const FAILED = 'The evaluator failed, which is not your fault. Your work is kept. Tell the user.';

/** The agent whose turns are a client's calls. All the time between them counts as its work. */
export async function answerCalls(task: Task, budget: Budget, line: Line): Promise<StopReason> {
  const { log, onActivity } = task;
  // The file is for clients that show neither a server's instructions nor its prompts.
  using workbench = openWorkbench(task, { readOnly: { [TASK_FILE]: await openWholeProject(task, ACTING) } });
  await using _grading = gradeAsItChanges(task);

  let thought = 0;
  onActivity('waiting for the client');
  for (;;) {
    const reason = whyStop(log.events, budget);
    if (reason) {
      line.inbox.close(over(reason));
      return reason;
    }
    await line.whileConnected();
    const started = performance.now();
    const request = await line.inbox.take(LOOK_UP_MS);
    thought += (performance.now() - started) / 1000;

    if (request?.call.name === 'test' && !(await isExplored(task))) {
      request.reply({ output: EXPLORING, isError: true });
    } else if (request) {
      log.note({ type: 'turn', text: '', calls: [request.call], tokens: null, cost: null, seconds: thought, asked: 0 });
      thought = 0;
      await answer(request, workbench, () => whyStop(log.events, budget), line);
      onActivity('waiting for the client');
    } else if (thought >= secondsLeft(log.events, budget)) {
      await log.record({ type: 'worked', seconds: thought });
    }
  }
}

async function answer(
  { call, reply, due }: Request,
  workbench: Workbench,
  stop: () => StopReason | undefined,
  { ended }: Line,
): Promise<void> {
  const { output, isError } = await workbench.answer(call).catch((error: unknown) => {
    reply({ output: FAILED, isError: true });
    throw error;
  });
  const reason = stop();
  if (!reason) return reply({ output, isError });
  if (reason !== 'finished') return reply({ output: `${output}\n\n${over(reason)}`, isError });
  // A client kills its server soon after the last answer, so this one waits for the verdict while it can.
  void Promise.race([ended, due]).then(() => reply({ output: over(reason), isError: false }));
}

function over(reason: StopReason): string {
  return `The attempt is over (${reason}), and your crate is handed in. No more calls are taken.`;
}

/** A failure counts too: the test then meets it, and ends the attempt. */
function isExplored({ grader }: Task): Promise<boolean> {
  const settled = Promise.allSettled([grader()]).then(() => true);
  return Promise.race([settled, sleep(EXPLORING_WAIT_MS, false, { ref: false })]);
}
