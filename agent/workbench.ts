import type { EventOf, ToolCall } from './events.js';
import { Practice } from './practice.js';
import type { Task } from './task.js';
import { callTool, createTools, type Tool } from './tools.js';
import { Workspace } from './workspace.js';

export type Workbench = Disposable & {
  tools: Tool[];
  practice: Practice;
  /** Runs one call, and records its result with all that it changed. One at a time. */
  answer: (call: ToolCall) => Promise<EventOf<'tool-result'>>;
};

export type WorkbenchOptions = {
  /** Only the tools with these names. */
  only?: string[];
  /** How many characters of output the agent has room for just now. */
  room?: () => number;
};

const LONGEST_OUTPUT = 40_000;

/** The agent's tools, on the crate of the task's log. */
export function openWorkbench(task: Task, { only, room = () => Infinity }: WorkbenchOptions = {}): Workbench {
  const practice = new Practice(task);
  const longest = (): number => Math.min(LONGEST_OUTPUT, room());
  const all = createTools(new Workspace(task.corpus, task.log), practice, longest);
  const tools = all.filter(({ name }) => only?.includes(name) ?? true);
  return {
    tools,
    practice,
    async answer(call) {
      // Exploring the C is our work, and stays off the agent's clock.
      if (call.name === 'test') await task.grader();
      const started = performance.now();
      const outcome = await callTool(tools, call, longest());
      const seconds = (performance.now() - started) / 1000;
      const result = { type: 'tool-result', callId: call.id, ...outcome, seconds } as const;
      await task.log.record(result);
      return result;
    },
    [Symbol.dispose]: () => practice[Symbol.dispose](),
  };
}
