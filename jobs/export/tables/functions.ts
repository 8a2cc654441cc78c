import type { Grade } from '../../../graders/result.js';
import { type Logged, lastOf } from '../../../store/logged.js';
import { FRACTIONS, OF_ATTEMPT } from './shared-columns.js';
import { type Table, tableOf } from './table.js';

type Source = Grade['functions'][number] & { attempt: Logged; provisional: boolean };

export const FUNCTIONS: Table = tableOf<Source>(functionsOf, {
  ...OF_ATTEMPT,
  provisional: ['flag', ({ provisional }) => provisional],
  module: ['text', ({ module }) => module],
  function: ['text', ({ name }) => name],
  lines: ['count', ({ lines }) => lines],
  ...FRACTIONS,
  c_first_line: ['count', ({ c }) => c.firstLine],
  c_last_line: ['count', ({ c }) => c.lastLine],
  counterpart: ['text', ({ counterpart }) => counterpart],
  rust_file: ['text', ({ rust }) => rust?.file],
  rust_first_line: ['count', ({ rust }) => rust?.firstLine],
  rust_last_line: ['count', ({ rust }) => rust?.lastLine],
});

function functionsOf(attempt: Logged): Source[] {
  const last = lastOf(attempt.events, 'grade');
  return last?.grade.functions.map((each) => ({ ...each, attempt, provisional: last.provisional })) ?? [];
}
