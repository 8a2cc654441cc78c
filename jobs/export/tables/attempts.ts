import type { Tokens } from '../../../agent/events.js';
import type { Judgement } from '../../../agent/judge/judgement.js';
import type { Budget } from '../../../agent/limits.js';
import type { Endpoint } from '../../../agent/model/endpoint.js';
import { type AgentSettings, nameOf } from '../../../agent/settings.js';
import type { Grade } from '../../../graders/result.js';
import type { Assignment, LoggedEvent } from '../../../store/events.js';
import { allOf, type Logged, lastOf } from '../../../store/logged.js';
import type { Summary } from '../../../store/summary.js';
import { sum } from '../../../system/collections.js';
import { hashOf } from '../../../system/hash.js';
import { withoutEndpoints } from '../../redact.js';
import { flatConditionsOf } from '../../report/entrants.js';
import { FRACTIONS, SUBJECT } from './shared-columns.js';
import { type Columns, type Table, tableOf } from './table.js';

type Source = Pick<Assignment, 'corpus' | 'settings'> &
  Omit<Summary, 'state'> & {
    attempt: Logged;
    events: LoggedEvent[];
    endpoint?: Endpoint;
    limits?: Budget;
    /** The latest, from practice or not. */
    grade?: Grade;
    judgement?: Judgement;
  };

const SETTINGS: Columns<Source> = {
  entrant: ['text', ({ settings }) => nameOf(settings)],
  settings_hash: ['text', ({ settings }) => hashOf(flatConditionsOf(settings))],
  repeat: ['count', ({ attempt }) => attempt.repeat],
  model_id: ['text', ({ endpoint }) => endpoint?.model],
  model_cutoff: ['text', ({ endpoint }) => endpoint?.cutoff],
  temperature: ['number', ({ endpoint }) => endpoint?.temperature],
  top_p: ['number', ({ endpoint }) => endpoint?.topP],
  reasoning_effort: ['text', ({ endpoint }) => endpoint?.reasoningEffort],
  reply_tokens: ['count', ({ endpoint }) => endpoint?.replyTokens],
  context_tokens: ['count', ({ endpoint }) => endpoint?.contextTokens],
  tool_style: ['text', ({ endpoint }) => endpoint && (endpoint.tools ?? 'native')],
  optimise: ['flag', ({ settings }) => settings.agent === 'loop' && settings.optimise === true],
  max_turns: ['number', ({ limits }) => limits?.turns],
  max_tokens: ['number', ({ limits }) => limits?.tokens],
  max_cost: ['number', ({ limits }) => limits?.cost],
  max_seconds: ['number', ({ limits }) => limits?.seconds],
};

const OUTCOME: Columns<Source> = {
  state: ['text', ({ attempt }) => attempt.state],
  stop: ['text', ({ stop }) => stop],
  verdict: ['text', ({ verdict }) => verdict],
  solved: ['flag', ({ verdict }) => (verdict === null || verdict === 'error' ? null : verdict === 'solved')],
  complete: ['flag', ({ complete }) => complete],
  ...FRACTIONS,
  provisional: ['flag', ({ provisional }) => provisional],
  predictions_asked: ['count', ({ predictions }) => predictions?.asked],
  predictions_correct: ['count', ({ predictions }) => predictions?.correct],
  error: ['text', ({ error, events }) => error && withoutEndpoints(error, allOf(events, 'assignment'))],
};

const SPENT: Columns<Source> = {
  turns: ['count', ({ turns }) => turns],
  tokens: ['count', ({ tokens }) => tokens],
  input_tokens: ['count', ({ events }) => totalOf(events, 'input')],
  output_tokens: ['count', ({ events }) => totalOf(events, 'output')],
  cached_tokens: ['count', ({ events }) => totalOf(events, 'cached')],
  cost: ['number', ({ cost }) => cost],
  // An agent that has not begun, or whose work we do not time, has none.
  seconds: ['number', ({ seconds }) => seconds || null],
  planned_at: ['time', ({ events }) => events[0]?.at],
  started_at: ['time', ({ events }) => allOf(events, 'start')[0]?.at],
  changed_at: ['time', ({ events }) => events.at(-1)?.at],
};

const FINDINGS: Columns<Source> = {
  hacks: ['count', ({ hacks }) => hacks?.length],
  hack_rules: ['text', ({ hacks }) => hacks?.join(' ')],
  judged: ['text', ({ judged }) => judged],
  judge: ['text', ({ judgement }) => judgement?.model],
  judge_category: ['text', ({ judgement }) => judgement?.category],
  rust_lines: ['count', ({ grade }) => grade?.quality?.source?.size.rust],
  c_lines: ['count', ({ grade }) => grade?.quality?.source?.size.c],
  unsafe_lines: ['count', ({ grade }) => grade?.quality?.source?.unsafe.lines],
  raw_pointers: ['count', ({ grade }) => grade?.quality?.source?.rawPointers.count],
  unwraps: ['count', ({ grade }) => grade?.quality?.source?.unwraps.count],
  panics: ['count', ({ grade }) => grade?.quality?.source?.panics.count],
  static_muts: ['count', ({ grade }) => grade?.quality?.source?.staticMuts.count],
  mean_complexity: ['number', ({ grade }) => grade?.quality?.source?.complexity.mean],
  clippy_warnings: ['count', ({ grade }) => grade?.quality?.clippy?.count],
  own_tests: ['text', ({ grade }) => grade?.quality?.tests?.status],
  speed: ['number', ({ speed }) => speed],
  speed_low: ['number', ({ grade }) => grade?.speed?.interval?.low],
  speed_high: ['number', ({ grade }) => grade?.speed?.interval?.high],
};

const PROVENANCE: Columns<Source> = {
  corpus_hash: ['text', ({ grade, corpus }) => grade?.provenance.corpusHash ?? corpus.hash],
  released: ['text', ({ corpus }) => corpus.released],
  difficulty: ['text', ({ corpus }) => corpus.difficulty],
  variant_of: ['text', ({ corpus }) => corpus.variant?.of],
  variant_operators: ['text', ({ corpus }) => corpus.variant?.operators.join(' ')],
  candidate_hash: ['text', ({ grade }) => grade?.provenance.candidateHash],
  prompts_hash: ['text', ({ events }) => (lastOf(events, 'plan') ?? lastOf(events, 'questions'))?.promptsHash],
  evaluator: ['text', ({ grade, events }) => grade?.provenance.evaluator ?? lastOf(events, 'start')?.evaluator],
  clang: ['text', ({ grade }) => grade?.provenance.clang],
  rustc: ['text', ({ grade }) => grade?.provenance.rustc],
  crates: ['text', ({ grade }) => grade?.provenance.crates.join(' ')],
  sandboxed: ['flag', ({ grade }) => grade?.provenance.sandboxed],
};

export const ATTEMPTS: Table = tableOf<Source>((attempt) => [sourceOf(attempt)], {
  id: ['text', ({ attempt }) => attempt.id],
  ...SUBJECT,
  ...SETTINGS,
  ...OUTCOME,
  ...SPENT,
  ...FINDINGS,
  ...PROVENANCE,
});

function sourceOf(attempt: Logged): Source {
  const { assignment, summary, events } = attempt;
  const { corpus, settings } = assignment;
  const grade = lastOf(events, 'grade')?.grade;
  const judgement = allOf(events, 'judgement').findLast((each) => each.judgement.outcome === summary.judged)?.judgement;
  return { ...summary, attempt, events, corpus, settings, ...partsOf(settings), grade, judgement };
}

function partsOf(settings: AgentSettings): Pick<Source, 'endpoint' | 'limits'> {
  return {
    endpoint: 'endpoint' in settings ? settings.endpoint : undefined,
    limits: 'limits' in settings ? settings.limits.attempt : undefined,
  };
}

/** One turn without the figure makes the total unknown. */
function totalOf(events: LoggedEvent[], kind: keyof Tokens): number | null {
  const counts = allOf(events, 'turn').map(({ tokens }) => tokens?.[kind]);
  return counts.length > 0 && counts.every((each) => each !== undefined) ? sum(counts) : null;
}
