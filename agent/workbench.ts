import type { EventOf, ToolCall } from './events.js';
import { Practice } from './practice.js';
import type { Task } from './task.js';
import { callTool, TOOLS, type Tool } from './tools.js';
import { Workspace } from './workspace.js';

export type Workbench = Disposable & {
  tools: Tool[];
  practice: Practice;
  /** Adds a tool from now on. */
  offer: (tool: Tool) => void;
  /** Runs one call, and records its result with all that it changed. One at a time. */
  answer: (call: ToolCall) => Promise<EventOf<'tool-result'>>;
};

export type WorkbenchOptions = {
  /** Only the tools with these names. */
  only?: string[];
  /** More files for the workspace, by their paths. */
  readOnly?: Record<string, string>;
  /** How many characters of output the agent has room for just now. */
  room?: () => number;
};

const LONGEST_OUTPUT = 40_000;

/** The agent's tools, on the crate of the task's log. */
export function openWorkbench(task: Task, { only, readOnly, room = () => Infinity }: WorkbenchOptions = {}): Workbench {
  const practice = new Practice(task);
  const workspace = new Workspace(task.corpus, task.log, readOnly);
  const tools = TOOLS.filter(({ name }) => only?.includes(name) ?? true);
  return {
    tools,
    practice,
    offer: (tool) => void tools.push(tool),
    async answer(call) {
      const [started, waitedBefore] = [performance.now(), practice.waitedMs];
      const outcome = await callTool(tools, call, { workspace, practice, longest: Math.min(LONGEST_OUTPUT, room()) });
      const seconds = (performance.now() - started - (practice.waitedMs - waitedBefore)) / 1000;
      const result = { type: 'tool-result', callId: call.id, ...outcome, seconds } as const;
      await task.log.record(result);
      return result;
    },
    [Symbol.dispose]: () => practice[Symbol.dispose](),
  };
}
