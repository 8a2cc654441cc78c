import { stringify } from 'yaml';
import type { PlannedAttempt } from '../../jobs/dry-run.js';
import { sum } from '../../system/collections.js';
import { count, indent } from '../../system/text.js';
import { table } from './table.js';

export function planView(attempts: PlannedAttempt[]): string {
  const closing = `${count(attempts.length, 'attempt')} planned. No model was called, and nothing was stored.`;
  return [...attempts.map(attemptView), closing].join('\n\n');
}

function attemptView({ corpus, settings, steps, probes }: PlannedAttempt): string {
  const rows = steps.map(({ title, lines, probes }, index) => [
    `${index + 1} ${title}`,
    String(lines),
    probes.join(', '),
  ]);
  const verdict = `verdict: ${count(sum(probes.map(({ inputs }) => inputs)), 'input')} through ${count(probes.length, 'probe')}`;
  const details = [stringify(settings), table([['step', 'lines', 'probes'], ...rows], { right: [1] }), '', verdict];
  return `${corpus.name}\n${indent(details.join('\n'))}`;
}
