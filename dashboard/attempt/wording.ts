import type { Attempt } from '../../server/attempts/schema.js';
import { clock } from '../../system/figures.js';
import { shellWord } from '../../system/text.js';

/** Each follows "the agent stopped, as". */
export const STOPS: Record<NonNullable<Attempt['stop']>, string> = {
  finished: 'it had finished',
  'turn-limit': 'it ran out of turns',
  'token-limit': 'it ran out of tokens',
  'cost-limit': 'it reached the limit on cost',
  'time-limit': 'it ran out of time',
  'context-limit': 'its context was full',
  stuck: 'it was stuck',
  'end-of-replay': 'the recording ended',
  disconnected: 'its client went away',
  error: 'an error of ours ended it',
};

/** The command that writes an attempt's last crate to the folder CRATE. */
export function exportCommand({ id, run }: Attempt): string {
  return `export ${shellWord(run)} --attempt ${id.slice(run.length + 1)} --out CRATE`;
}

/** The command that takes an attempt further, or shows why it takes so long. */
export function nextCommand({ run, state, verdict, agent, stop, postponed }: Attempt): string | undefined {
  if (state === 'graded' && verdict !== 'error') return undefined;
  if (state === 'running') return `status ${shellWord(run)} --watch`;
  if (state === 'cancelled') return `resume ${shellWord(run)} --cancelled`;
  if (agent === 'submission' && state !== 'errored' && state !== 'graded') return 'serve';
  if (agent === 'mcp' && (stop ?? 'error') === 'error') return `mcp --resume ${shellWord(run)}`;
  return `resume ${shellWord(run)}${postponed === 'cost-cap' ? ' --max-run-cost DOLLARS' : ''}`;
}

/** `2.4 s`, or `1:05`. Nothing for what took no time to speak of. */
export function briefTime(seconds: number): string {
  if (seconds < 0.05) return '';
  return seconds < 60 ? `${seconds.toFixed(1)} s` : clock(seconds);
}
