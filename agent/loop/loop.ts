import { ofType, type StopReason } from '../events.js';
import type { Limits } from '../limits.js';
import type { Model } from '../model/model.js';
import { PROMPTS_HASH } from '../prompts.js';
import { isOptimising, MEASURE, optimiseOpening } from '../steps/optimise.js';
import { type Opening, repairOpening, stepOpening } from '../steps/prompt.js';
import { cutSteps, type Step } from '../steps/steps.js';
import { systemPrompt } from '../system-prompt.js';
import type { Task } from '../task.js';
import { openWorkbench } from '../workbench.js';
import { limitReached, stepLimits } from './budget.js';
import { outputRoom } from './context.js';
import { converse, type Loop } from './converse.js';

export type LoopSettings = {
  model: Model;
  limits: Limits;
  /** One turn for each step, with no feedback and no repair. */
  isOneShot?: boolean;
  /** Once practice says solved, a last step makes the translation faster and more idiomatic. */
  optimise?: boolean;
};

const WRITING_TOOLS = ['write_file', 'edit_file', 'delete_file'];

/** Takes a model through the project step by step, leaves first, and then has it repair what still fails. */
export async function runLoop(task: Task, settings: LoopSettings): Promise<StopReason> {
  const { corpus, analysis, log } = task;
  const { model, limits, isOneShot, optimise } = settings;
  using workbench = openWorkbench(task, {
    only: isOneShot ? WRITING_TOOLS : undefined,
    room: () => outputRoom(log.events, model),
  });
  const steps = cutSteps(corpus, analysis);
  const system = await planOnce(task, steps, systemPrompt(corpus, isOneShot ? 'one-shot.md' : 'tools.md'));
  const loop: Loop = { ...task, ...settings, workbench, system };

  for (;;) {
    const ends = ofType(log.events, 'step-end').map(({ reason }) => reason);
    const last = ends.at(-1) ?? 'finished';
    workbench.practice.unlock(steps.slice(0, ends.length + 1).flatMap(({ probes }) => probes));

    if (ofType(log.events, 'step').length === ends.length) {
      if (last === 'end-of-replay' || isOptimising(log.events)) return last;
      const limit = limitReached(limits.attempt, log.events);
      const due = await nextOpening(loop, steps, ends.length);
      if (due && limit) return limit;
      // An attempt that has no room for the optional step has not been cut short.
      const opening =
        due ?? (optimise && !isOneShot && !limit ? await optimiseOpening(workbench.practice, log.crate) : undefined);
      if (!opening) return last;
      await log.record({ type: 'step', ...opening });
    }
    if (isOptimising(log.events)) workbench.offer(MEASURE);
    const reason = await converse(loop, stepLimits(limits, log, steps.length - ends.length));
    await workbench.practice.grade();
    await log.record({ type: 'step-end', reason });
  }
}

/** Returns the system prompt. A resumed attempt keeps the one that it began with. */
async function planOnce({ log }: Task, steps: Step[], system: string): Promise<string> {
  const [plan] = ofType(log.events, 'plan');
  if (!plan)
    await log.record({ type: 'plan', steps: steps.map(({ title }) => title), system, promptsHash: PROMPTS_HASH });
  return plan?.system ?? system;
}

async function nextOpening(loop: Loop, steps: Step[], done: number): Promise<Opening | undefined> {
  const { log, workbench, isOneShot } = loop;
  const step = steps[done];
  if (step) {
    const opening = stepOpening(loop, step, steps, log.crate);
    // A brief says where to read the C, which takes a second turn.
    return isOneShot ? { ...opening, brief: opening.prompt } : opening;
  }
  if (isOneShot || done > steps.length || (await workbench.practice.grade()).verdict === 'solved') return undefined;
  return repairOpening((await workbench.practice.report()).text, log.crate);
}
