import { stage } from '../../corpora/compile.js';
import { isProgram } from '../../corpora/corpus.js';
import { ofType } from '../events.js';
import type { Agent, Task } from '../task.js';
import { makeCrate } from './crate.js';
import { type C2rust, findC2rust, transpile } from './transpile.js';

const TITLE = 'transpile with c2rust';

/** The rule-based baseline. Fails now if c2rust is not installed. */
export async function c2rustAgent(): Promise<Agent> {
  const c2rust = await findC2rust();
  return async (task) => {
    if (ofType(task.log.events, 'step-end').length === 0) await takeStep(c2rust, task);
    return 'finished';
  };
}

/** All that the step finds is committed at once, so one that was cut short is simply taken again. */
async function takeStep(c2rust: C2rust, { corpus, toolchain, log, onActivity }: Task): Promise<void> {
  if (ofType(log.events, 'step').length === 0) {
    await log.record(
      { type: 'plan', steps: [TITLE], system: c2rust.version, promptsHash: '' },
      { type: 'step', title: TITLE, prompt: '', brief: '' },
    );
  }
  const start = performance.now();
  const { units, complaints } = await transpile(c2rust, await stage(corpus, toolchain), onActivity);
  onActivity("adapting c2rust's output");
  const { files, leftOut } = await makeCrate(toolchain, units, isProgram(corpus));
  await log.record(
    {
      type: 'tool-result',
      callId: 'c2rust',
      output: [c2rust.version, ...leftOut.map((what) => `left out: ${what}`), ...complaints].join('\n'),
      isError: leftOut.length > 0,
      seconds: (performance.now() - start) / 1000,
    },
    { type: 'snapshot', files },
    { type: 'step-end', reason: 'finished' },
  );
}
