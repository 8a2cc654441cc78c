import type { Mutated } from '../../authoring/mutate/mutate.js';
import { sum } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { count } from '../../system/text.js';
import { table } from './table.js';

export function describeMutated({ name, variant, sites, probes }: Mutated, out: string): string {
  const rows = sites.map(({ operator, rewritten, skipped }) => [
    operator,
    whole(rewritten),
    whole(sum(Object.values(skipped))),
    Object.entries(skipped)
      .map(([reason, amount]) => `${reason} (${amount})`)
      .join('; '),
  ]);
  const compared = probes.filter(({ inconclusive }) => !inconclusive);
  const pools = count(sum(compared.map(({ pool }) => pool)), 'input');
  const more = whole(sum(compared.map(({ inputs }) => inputs)));
  return [
    table([['operator', 'rewritten', 'skipped', ''], ...rows], { right: [1, 2] }),
    '',
    `It behaves as ${variant.of} on ${count(compared.length, 'probe')}: ${pools} of their pools, and ${more} more.`,
    ...probes.flatMap((probe) => (probe.inconclusive ? `${probe.name} was not compared: ${probe.inconclusive}` : [])),
    `Wrote ${name} to ${out}.`,
  ].join('\n');
}
