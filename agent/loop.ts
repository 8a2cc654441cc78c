import type { Message, StopReason, ToolCall } from './events.js';
import type { Model } from './model/model.js';
import { Practice } from './practice.js';
import { PROMPTS_HASH, prompt } from './prompts.js';
import { repairPrompt, stepPrompt, systemPrompt } from './steps/prompt.js';
import { cutSteps } from './steps/steps.js';
import type { Outcome, Task } from './task.js';
import { callTool, createTools, type Tool } from './tools.js';
import { Workspace } from './workspace.js';

/** So that one hard module cannot take all of an attempt's turns. */
const MOST_TURNS_PER_STEP = 60;
const MOST_TURNS_WITHOUT_A_CALL = 3;

type Loop = Task & {
  model: Model;
  system: string;
  workspace: Workspace;
  practice: Practice;
  tools: Tool[];
  turnsLeft: number;
};

/** Takes a model through the project step by step, leaves first, and then has it repair what still fails. */
export async function runLoop(task: Task, model: Model, maxTurns = Infinity): Promise<Outcome> {
  const { corpus, analysis } = task.grader;
  const workspace = new Workspace(corpus);
  using practice = new Practice(task, workspace);
  const [system, tools] = [systemPrompt(corpus), createTools(workspace, practice)];
  const loop: Loop = { ...task, model, system, workspace, practice, tools, turnsLeft: maxTurns };

  const steps = cutSteps(corpus, analysis);
  await task.record({ type: 'plan', steps: steps.map(({ title }) => title), system, promptsHash: PROMPTS_HASH });

  let stop: StopReason = 'finished';
  for (const step of steps) {
    practice.unlock(step.probes);
    stop = await runStep(loop, step.title, () => stepPrompt(task.grader, step, steps, workspace.crate));
    if (stop === 'end-of-replay' || (stop === 'turn-limit' && loop.turnsLeft === 0)) {
      return { stop, candidate: workspace.crate };
    }
  }
  if ((await practice.grade()).verdict !== 'solved') {
    const { text: report } = await practice.report();
    stop = await runStep(loop, 'repair', () => repairPrompt(report, workspace.crate));
  }
  return { stop, candidate: workspace.crate };
}

async function runStep(loop: Loop, title: string, writePrompt: () => string): Promise<StopReason> {
  if (loop.turnsLeft === 0) return 'turn-limit';
  const opening: Message = { type: 'step', title, prompt: writePrompt() };
  await loop.record(opening);
  const reason = await converse(loop, [opening]);
  await loop.practice.grade();
  await loop.record({ type: 'step-end', reason });
  return reason;
}

async function converse(loop: Loop, messages: Message[]): Promise<StopReason> {
  const { model, system, tools, onActivity } = loop;
  const add = async (message: Message): Promise<void> => {
    messages.push(message);
    await loop.record(message);
  };

  let turnsWithoutACall = 0;
  for (let turns = 0; turns < MOST_TURNS_PER_STEP && loop.turnsLeft > 0; turns++) {
    const turn = await model({ system, messages, tools, onActivity });
    if (typeof turn === 'string') return turn;
    loop.turnsLeft--;
    await add({ type: 'turn', ...turn });

    let isFinished = false;
    let hasFailed = false;
    for (const call of turn.calls) {
      const result = await runCall(loop, call, hasFailed);
      messages.push(result);
      hasFailed ||= result.isError;
      isFinished ||= call.name === 'finish' && !result.isError;
    }
    if (isFinished && !hasFailed) return 'finished';

    turnsWithoutACall = turn.calls.length > 0 ? 0 : turnsWithoutACall + 1;
    if (turnsWithoutACall === MOST_TURNS_WITHOUT_A_CALL) return 'stuck';
    if (turnsWithoutACall > 0) await add({ type: 'reminder', text: prompt('no-tool-call.md') });
  }
  return 'turn-limit';
}

async function runCall(
  loop: Loop,
  call: ToolCall,
  followsAnError: boolean,
): Promise<Message & { type: 'tool-result' }> {
  const before = loop.workspace.crate;
  // The model has not seen that error yet, and the next step would start without it.
  const { output, isError } =
    call.name === 'finish' && followsAnError
      ? {
          output: 'Not finished, since an earlier call of this turn failed. Mend that, or call finish alone.',
          isError: true,
        }
      : await callTool(loop.tools, call);
  const result = { type: 'tool-result', callId: call.id, output, isError } as const;
  const files = loop.workspace.crate;
  await (files === before ? loop.record(result) : loop.record({ type: 'snapshot', files }, result));
  return result;
}
