import type { Postponement } from '../store/schema.js';
import type { RunStatus } from '../store/status.js';
import { count } from '../system/text.js';

/** A sentence, or the words that lead up to a command. */
export type Advice = { text: string; command: string | null };

const POSTPONED: Record<Postponement, string> = {
  'cost-cap': 'since the run has reached its cost cap',
  errors: 'since the attempts before kept ending in errors',
  'not-in-batch': 'since the batch no longer asks for that',
  'needs-client': '',
};

/** Why a run does not go on by itself, and what to run for that. Only a store that `isShared` can have workers. */
export function adviceOn(status: RunStatus, isShared: boolean): Advice[] {
  const { run, counts, postponed, due, resumable, workers, attempts } = status;
  const step = (text: string, command: string): Advice => ({ text: `${text}:`, command: `translate-eval ${command}` });
  if (
    attempts.some(({ agent, stop, state }) => agent === 'mcp' && state !== 'running' && (stop ?? 'error') === 'error')
  ) {
    return [
      step('To grade what exists', `resume ${run}`),
      step('To go on, have the client start', `mcp --resume ${run}`),
    ];
  }
  const reasons = Object.entries(postponed).flatMap(([why, amount]) => {
    const reason = POSTPONED[why as Postponement];
    return reason ? { text: `${count(amount, 'attempt')} postponed, ${reason}.`, command: null } : [];
  });
  const isAbandoned = due > 0 && workers.length === 0;
  const canResume = resumable > 0 || (isAbandoned && !isShared);
  const cap = postponed['cost-cap'] ? ' --max-run-cost DOLLARS' : '';
  return [
    ...reasons,
    ...(isAbandoned && isShared ? [step('No worker is at it. To start one', 'worker')] : []),
    ...(canResume ? [step('To go on', `resume ${run}${cap}`)] : []),
    ...(counts.cancelled > 0 ? [step('To take up what was cancelled', `resume ${run} --cancelled`)] : []),
  ];
}
