import { stringify } from 'yaml';
import type { DryRun } from '../../jobs/dry-run.js';
import { sum } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { count, indent } from '../../system/text.js';
import { table } from './table.js';

export function planView(plan: DryRun): string {
  const { run, attempts, existing, translators, judge, variants, policy, corpora } = plan;
  const besides = existing > 0 ? `, besides the ${whole(existing)} that ${run} has` : '';
  const closing = `${count(attempts.length, 'attempt')} planned${besides}. No model was called, and nothing was stored.`;
  const settings = stringify(
    { agents: translators, judge, variants, ...policy },
    { aliasDuplicateObjects: false },
  ).trimEnd();
  const unmade = variants
    ? ['No variant was made. One that would change nothing is counted here, and then left out.']
    : [];
  return [settings, ...corpora.map(corpusView), ...unmade, closing].join('\n\n');
}

function corpusView({ name, steps, probes }: DryRun['corpora'][number]): string {
  const rows = steps.map(({ title, lines, probes }, index) => [
    `${index + 1} ${title}`,
    String(lines),
    probes.join(', '),
  ]);
  const verdict = `verdict: ${count(sum(probes.map(({ inputs }) => inputs)), 'input')} through ${count(probes.length, 'probe')}`;
  return `${name}\n${indent([table([['step', 'lines', 'probes'], ...rows], { right: [1] }), verdict].join('\n'))}`;
}
