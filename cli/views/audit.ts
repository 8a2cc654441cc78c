import type { Audit, Dropped, Share, Tried } from '../../authoring/audit/report.js';
import { groupBy } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { count, percent } from '../../system/text.js';
import { table } from './table.js';

const DROPPED: Record<Dropped['why'], string> = {
  'does-not-compile': 'not compiling',
  'same-as-original': 'with the same code as the original',
  'same-as-earlier': 'with the same code as an earlier one',
};

const FLAGGED = {
  stale: 'is stale: there is no such fault, or none that changes the code',
  caught: 'was caught, so it is not equivalent',
};

export function describeSurvivor(survivor: Tried & { outcome: 'survived' }): string {
  const { id, file, line, kind, isReached, equivalent, diff } = survivor;
  const notes = [kind, ...(isReached === false ? ['on a line that is not reached'] : [])].join(', ');
  const listed = equivalent === null ? '' : `listed as equivalent: ${equivalent}\n`;
  return `${id} survived at ${file}:${line} in ${survivor.function} (${notes})\n${listed}${diff.replaceAll('\r', '')}`;
}

/** All but the survivors, which are shown as they are found. */
export function describeAudit(audit: Audit): string {
  const { budget, faults, dropped, flagged, inconclusive } = audit;
  const rows = budget.map(({ probe, inputs, pool, longest }) => [
    probe,
    whole(inputs),
    whole(pool),
    longest === null ? 'any' : count(longest, 'byte'),
    whole(faults.filter((each) => each.outcome === 'caught' && each.by.probe === probe).length),
  ]);
  const reasons = [...groupBy(dropped, ({ why }) => why)].map(([why, { length }]) => `${length} ${DROPPED[why]}`);
  return [
    table([['probe', 'inputs', 'pool', 'longest', 'caught first'], ...rows], { right: [1, 2, 3, 4] }),
    'A survivor that is not listed as equivalent got as many inputs again, with more long ones.',
    '',
    ...inconclusive.map((probe) => `warning: ${probe} is inconclusive, and was left out`),
    ...flagged.map(({ id, problem }) => `warning: ${id} in equivalent.yaml ${FLAGGED[problem]}`),
    `${count(faults.length, 'fault')} tried of ${whole(audit.possible)}, with seed ${audit.seed}${audit.sandboxed ? '' : ', without the sandbox'}`,
    ...(dropped.length > 0 ? [`${dropped.length} more dropped: ${reasons.join(', ')}`] : []),
    `caught ${describeShare(audit.raw)}, and ${describeShare(audit.withoutEquivalents)} without listed equivalents`,
  ].join('\n');
}

function describeShare({ caught, total, share }: Share): string {
  return `${caught} of ${total}${share === null ? '' : ` (${percent(share)})`}`;
}
