import { setTimeout as sleep } from 'node:timers/promises';
import { ofType } from './events.js';
import { Practice } from './practice.js';
import { PROMPTS_HASH, prompt } from './prompts.js';
import { cutSteps } from './steps/steps.js';
import { systemPrompt } from './system-prompt.js';
import type { Task } from './task.js';

export const TASK_FILE = 'TASK.md';

const TITLE = 'whole project';
const SHORTEST_PAUSE_MS = 5000;
/** The pause is so many times as long as the last grade, so that grading takes at most a quarter of the time. */
const PAUSE_PER_GRADE = 3;

/** The task for an agent that brings its own loop. `acting` is the prompt that says how it acts. */
export function wholeTask(project: Pick<Task, 'corpus' | 'analysis'>, acting: string): string {
  return joined(systemPrompt(project.corpus, acting), advice(project));
}

/** Opens the attempt's one step, and returns the task. A resumed attempt keeps the one that it began with. */
export async function openWholeProject(task: Task, acting: string): Promise<string> {
  const [[plan], [step]] = [ofType(task.log.events, 'plan'), ofType(task.log.events, 'step')];
  if (plan && step) return joined(plan.system, step.prompt);
  const [system, order] = [systemPrompt(task.corpus, acting), advice(task)];
  await task.log.record(
    { type: 'plan', steps: [TITLE], system, promptsHash: PROMPTS_HASH },
    { type: 'step', title: TITLE, prompt: order, brief: order },
  );
  return joined(system, order);
}

/** Records a provisional grade now and then, beside the agent's own calls, until it is disposed of. */
export function gradeAsItChanges(task: Task): AsyncDisposable {
  const ending = new AbortController();
  let grading = Promise.resolve();
  const practice = new Practice({ ...task, onActivity: () => {} });
  const gradeOnce = async (): Promise<void> => {
    if (ofType(task.log.events, 'snapshot').length === 0) return;
    await practice.grade();
    await task.log.record();
  };
  const keepGrading = async (): Promise<void> => {
    await task.grader();
    for (let took = 0; ; ) {
      await sleep(Math.max(SHORTEST_PAUSE_MS, took * PAUSE_PER_GRADE), undefined, { signal: ending.signal });
      const started = performance.now();
      grading = gradeOnce().catch(leaveToTheVerdict);
      await grading;
      took = performance.now() - started;
    }
  };
  keepGrading().catch(leaveToTheVerdict);

  return {
    async [Symbol.asyncDispose]() {
      ending.abort();
      await grading;
      practice[Symbol.dispose]();
    },
  };
}

/** A missed provisional grade is no reason to stop the agent, and a fault that lasts fails the verdict too. */
function leaveToTheVerdict(): void {}

function advice({ corpus, analysis }: Pick<Task, 'corpus' | 'analysis'>): string {
  const parts = cutSteps(corpus, analysis).map(({ title, functions, probes }, index) => {
    const names = functions.map(({ name }) => name).join(', ') || 'no functions';
    return `${index + 1}. ${title}: ${names}.${probes.length > 0 ? ` Probes: ${probes.join(', ')}.` : ''}`;
  });
  return prompt('whole-project.md', { order: parts.join('\n') });
}

function joined(system: string, order: string): string {
  return `${system}\n\n${order}\n`;
}
