import type { ProbeResult } from '../../graders/result.js';
import { shellWord } from '../../system/text.js';

/** The line that says how to replay a probe's counterexample, if it has one. `args` are those of `grade`. */
export function replayHint(args: string[], { counterexample }: ProbeResult): string[] {
  return counterexample
    ? [`  again: translate-eval grade ${args.map(shellWord).join(' ')} --replay ${counterexample.id}`]
    : [];
}
