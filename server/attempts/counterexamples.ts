import { describeFailure, describeInput } from '../../graders/describe.js';
import type { Counterexample, Grade } from '../../graders/result.js';
import { latestRow } from '../../store/latest.js';
import { readPage } from '../../store/pages.js';
import type { Store } from '../../store/schema.js';
import type { Counterexamples, Described } from './schema.js';

const PAGE = 50;

/** Each time that the agent was shown one, oldest first. */
export async function practiceCounterexamples(store: Store, attempt: string, after?: number): Promise<Counterexamples> {
  const { events, next } = await readPage(store, attempt, { after, types: ['counterexample'] }, PAGE);
  const found = events.filter((event) => event.type === 'counterexample');
  return {
    counterexamples: found.map(({ sequence, probe, counterexample }) => listed(sequence, probe, counterexample)),
    next,
  };
}

/** At most one for each probe, so they need no pages. */
export async function verdictCounterexamples(store: Store, attempt: string): Promise<Counterexamples> {
  const row = await latestRow(store, attempt, 'grade');
  const latest = row && (JSON.parse(row.data) as { grade: Grade; provisional: boolean });
  if (!row || !latest || latest.provisional) return { counterexamples: [], next: null };
  const counterexamples = latest.grade.probes.flatMap(({ name, counterexample }) =>
    counterexample ? [listed(row.sequence, name, counterexample)] : [],
  );
  return { counterexamples, next: null };
}

export function inWords(counterexample: Counterexample): Described {
  return { input: describeInput(counterexample).join('\n'), failure: describeFailure(counterexample).join('\n') };
}

function listed(
  sequence: number,
  probe: string,
  counterexample: Counterexample,
): Counterexamples['counterexamples'][number] {
  return { sequence, probe, counterexample, described: inWords(counterexample) };
}
