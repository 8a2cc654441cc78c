import type { ProbeResult } from '../../../graders/result.js';
import { type Logged, lastOf } from '../../../store/logged.js';
import { OF_ATTEMPT } from './shared-columns.js';
import { type Table, tableOf } from './table.js';

type Source = ProbeResult & { attempt: Logged; provisional: boolean };

/** Of a counterexample it has only the kind. Even the id is a hash of the input, which is short enough to guess. */
export const PROBES: Table = tableOf<Source>(probesOf, {
  ...OF_ATTEMPT,
  provisional: ['flag', ({ provisional }) => provisional],
  probe: ['text', ({ name }) => name],
  final: ['flag', ({ final }) => final],
  status: ['text', ({ status }) => status],
  inputs: ['count', ({ inputs }) => inputs],
  distinct_inputs: ['count', ({ distinct }) => distinct],
  extra_inputs: ['count', ({ extra }) => extra],
  skipped: ['count', ({ skipped }) => skipped],
  excluded: ['count', ({ excluded }) => excluded],
  exhaustive: ['flag', ({ exhaustive }) => exhaustive],
  failure: ['text', ({ counterexample }) => counterexample?.kind],
});

function probesOf(attempt: Logged): Source[] {
  const last = lastOf(attempt.events, 'grade');
  return last?.grade.probes.map((probe) => ({ ...probe, attempt, provisional: last.provisional })) ?? [];
}
