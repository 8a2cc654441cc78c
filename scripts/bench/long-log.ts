import type { Grade } from '../../graders/result.js';
import { addAttempts } from '../../store/attempts.js';
import type { Assignment, AttemptEvent } from '../../store/events.js';
import { appendEvents } from '../../store/log.js';
import { planRun } from '../../store/runs.js';
import type { Store } from '../../store/schema.js';

const [STEPS, MODULES, FUNCTIONS] = [10, 6, 60];
const TURNS_IN_ROUND = 10;

/** Makes the run `name` of one solved attempt, and returns its id. Turn N begins with the words "This is turn N." */
export async function storeLongAttempt(store: Store, name: string, turns: number): Promise<string> {
  const endpoint = { name: 'model', model: 'model', baseUrl: 'http://127.0.0.1:9/v1' };
  const assignment: Assignment = {
    corpus: { name: 'long', source: 'long', hash: '', stored: '', released: '2026-01-01' },
    settings: { agent: 'loop', endpoint, limits: { attempt: {}, step: {} } },
  };
  return await planRun(store, name, async (transaction, run) => {
    const [attempt = ''] = await addAttempts(transaction, run, [{ assignment, repeat: 1 }]);
    await appendEvents(transaction, { attempt, number: 0 }, logOf(turns));
    return attempt;
  });
}

/** About three events for each turn. */
function logOf(turns: number): AttemptEvent[] {
  const titles = Array.from({ length: STEPS }, (_, index) => `part ${index + 1}`);
  const inStep = turns / STEPS;
  return [
    { type: 'start', evaluator: '1' },
    { type: 'plan', steps: titles, system: words(600), promptsHash: 'hash' },
    ...titles.flatMap((title, step): AttemptEvent[] => [
      { type: 'step', title, prompt: words(1000), brief: '' },
      ...Array.from({ length: inStep }, (_, index) => exchangeOf(step * inStep + index + 1, turns)).flat(),
      { type: 'step-end', reason: 'finished' },
    ]),
    { type: 'stop', reason: 'finished' },
    { type: 'hacks', attempted: [] },
    { type: 'grade', grade: gradeOf(1), provisional: false },
  ];
}

/** Most turns read two files. The last of each round writes one and tests. */
function exchangeOf(turn: number, turns: number): AttemptEvent[] {
  const content = Array.from(
    { length: 200 },
    (_, line) => `pub fn f${line}() -> u32 { ${line === turn % 199 ? turn : 0} }\n`,
  ).join('');
  const call = (name: string, given: object): { id: string; name: string; arguments: string } => ({
    id: name,
    name,
    arguments: JSON.stringify(given),
  });
  const result = (callId: string, output: string): AttemptEvent => ({
    type: 'tool-result',
    callId,
    output,
    isError: false,
    seconds: 1,
  });
  const said = { text: `This is turn ${turn}. ${words(10 + (turn % 7) * 30)}`, tokens: { input: 9000, output: 900 } };
  const start = { type: 'turn', ...said, cost: 0.02, seconds: 20, asked: 30_000 } as const;
  if (turn % TURNS_IN_ROUND !== 0) {
    const reading = call('read_file', { path: 'src/lib.rs', to: 40 });
    const read = result('read_file', content.split('\n', 40).join('\n'));
    return [{ ...start, calls: [reading, reading] }, read, read];
  }
  return [
    { ...start, calls: [call('write_file', { path: 'src/lib.rs', content }), call('test', {})] },
    { type: 'snapshot', files: { 'src/lib.rs': content } },
    result('write_file', 'Wrote src/lib.rs.'),
    { type: 'grade', grade: gradeOf(turn / turns), provisional: true },
    result('test', words(40)),
  ];
}

function gradeOf(done: number): Grade {
  const evenly = (share: number): Grade['progress'] => ({
    translated: share,
    compiling: share,
    passing: share,
    safe: share,
  });
  const hashes = { corpusHash: '', probesHash: '', candidateHash: '', poolHash: '' };
  return {
    verdict: done === 1 ? 'solved' : 'unsolved',
    complete: true,
    progress: evenly(done),
    probes: [],
    build: { ok: true, errors: [], salvaged: [] },
    violations: [],
    unsafe: [],
    lines: { inScope: FUNCTIONS * 10, unchecked: 0 },
    modules: Array.from({ length: MODULES }, (_, index) => ({
      name: `module${index}.c`,
      lines: (FUNCTIONS * 10) / MODULES,
      unchecked: 0,
      progress: evenly(done),
    })),
    functions: Array.from({ length: FUNCTIONS }, (_, index) => ({
      name: `f${index}`,
      module: `module${index % MODULES}.c`,
      lines: 10,
      counterpart: `f${index}`,
      progress: evenly(Number(index < done * FUNCTIONS)),
      c: { firstLine: index + 1, lastLine: index + 1 },
      rust: { file: 'src/lib.rs', firstLine: index + 1, lastLine: index + 1 },
    })),
    provenance: {
      corpus: 'long',
      ...hashes,
      seed: 1,
      explored: true,
      crates: [],
      clang: '',
      rustc: '',
      evaluator: '1',
      sandboxed: true,
    },
  };
}

function words(amount: number): string {
  return 'word '.repeat(amount);
}
