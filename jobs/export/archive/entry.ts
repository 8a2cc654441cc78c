import type { Counterexample, Grade } from '../../../graders/result.js';
import { allOf, type Logged, lastOf } from '../../../store/logged.js';
import { withoutFolders } from '../../redact.js';
import { ATTEMPTS } from '../tables/attempts.js';
import type { Row } from '../tables/table.js';

// All that the archive says of an attempt is named in this file. A new column or field stays out until it is added.

const PUBLIC_COLUMNS = [
  'id run corpus agent model entrant repeat',
  'temperature top_p reasoning_effort optimise max_turns max_tokens max_cost max_seconds',
  'state stop verdict solved complete translated compiling passing safe provisional',
  'predictions_asked predictions_correct turns tokens cost seconds changed_at',
  'hacks hack_rules judged rust_lines c_lines unsafe_lines raw_pointers unwraps panics static_muts',
  'mean_complexity clippy_warnings own_tests speed speed_low speed_high',
  'corpus_hash released variant_of variant_operators candidate_hash prompts_hash evaluator clang rustc crates sandboxed',
].flatMap((names) => names.split(' '));

/** A local server's model may be known by the path of its file. */
export function figuresOf(attempt: Logged): Row {
  const [row = {}] = ATTEMPTS.rowsOf(attempt);
  const shown = (value: Row[string] = null): Row[string] => (typeof value === 'string' ? withoutFolders(value) : value);
  return Object.fromEntries(PUBLIC_COLUMNS.map((name) => [name, shown(row[name])]));
}

type Findings = {
  probes: Pick<Grade['probes'][number], 'name' | 'final' | 'status'>[];
  violations: Omit<Grade['violations'][number], 'message'>[];
};

/** No message, which may quote an input, and no count of inputs, against which a guess at the seed could be checked. */
export function findingsOf({ events }: Logged): Findings | undefined {
  const grade = lastOf(events, 'grade')?.grade;
  return (
    grade && {
      probes: grade.probes.map(({ name, final, status }) => ({ name, final, status })),
      violations: grade.violations.map(({ rule, file, line }) => ({ rule, file: withoutFolders(file), line })),
    }
  );
}

type Practised = Omit<Counterexample, 'bytes' | 'shrunkFrom'> & { probe: string };

/** Each once, as it was first found. Only practice logs these events, and its seed is no secret. */
export function practiceCounterexamplesOf({ events }: Logged): Practised[] {
  const found = new Map<string, Practised>();
  for (const { probe, counterexample } of allOf(events, 'counterexample')) {
    const { id, kind, message, draws, invocation, difference, after, tapes } = counterexample;
    if (found.has(id)) continue;
    found.set(id, { probe, id, kind, message: withoutFolders(message), draws, invocation, difference, after, tapes });
  }
  return [...found.values()];
}
