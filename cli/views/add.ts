import type { Added } from '../../authoring/add/report.js';
import type { Covered } from '../../authoring/check/report.js';
import { folderArgument } from '../../corpora/catalog.js';
import { groupBy } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { count, indent, percent } from '../../system/text.js';
import { table } from './table.js';

const MOST_NAMED = 6;

export function describeAdded(added: Added): string {
  const {
    corpus,
    out,
    buildSystem,
    pinned,
    files,
    generated,
    leftOut,
    notes,
    probes,
    unprobed,
    coverage,
    model,
    check,
  } = added;
  const found = `${count(files.length, 'file')}${generated.length > 0 ? ` and ${generated.length} generated` : ''}`;
  const kept = pinned ? `pinned at ${pinned.ref}` : 'copied';
  const rows = probes.map(({ name, final, program, inputs, author, functions }) => [
    `${name}${final ? ' (final)' : ''}`,
    author,
    whole(inputs),
    program ? 'the whole program' : functions.join(', '),
  ]);
  const warnings = check.probes.flatMap(({ name, findings }) => findings.map(({ message }) => `${name}: ${message}`));
  const omitted = [...groupBy(leftOut, ({ reason }) => reason)].map(
    ([reason, same]) => `${some(same.map(({ file }) => file))}: ${reason}`,
  );
  const advice = unprobed.length > 0 && !model ? ['With --model NAME, a model writes probes for these.'] : [];
  return [
    `Sources (${buildSystem}): ${found}, ${kept}.`,
    ...section('Left out', omitted),
    ...section('Notes', [...notes, ...warnings]),
    table([['probe', 'written by', 'inputs', 'calls'], ...rows], { right: [2] }),
    ...section('Unprobed', [
      ...unprobed.map(
        (each) => `${each.file} ${each.function}${each.reached ? ' (reached through others)' : ''}: ${each.reason}`,
      ),
      ...advice,
    ]),
    ...section('The model failed, and the corpus has what was made until then', model?.failure ? [model.failure] : []),
    [
      `Coverage: the final probes reach ${share(coverage.lines, 'lines')} and ${share(coverage.branches, 'branches')}.`,
      `Of the probed functions and what they call, they reach ${share(coverage.probed, 'lines')}.`,
    ].join('\n'),
    `${corpus} is fit${check.sandboxed ? '' : ' (made without the sandbox)'}, and is in ${out}. To see what is not reached: translate-eval corpus check ${folderArgument(out)}`,
  ].join('\n\n');
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}:\n${indent(lines.join('\n'))}`] : [];
}

function some(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

function share({ reached, total }: Covered, what: string): string {
  return `${reached} of ${total} ${what}${total > 0 ? ` (${percent(reached / total)})` : ''}`;
}
