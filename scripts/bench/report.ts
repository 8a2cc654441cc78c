import { join } from 'node:path';
import { execa } from 'execa';
import type { Grade } from '../../graders/result.js';
import { seededRandom } from '../../scores/random.js';
import { addAttempts } from '../../store/attempts.js';
import type { Assignment, AttemptEvent } from '../../store/events.js';
import { openStore } from '../../store/open.js';
import { planRun } from '../../store/runs.js';
import { PLANNED, summarize } from '../../store/summary.js';
import { scratchFolder } from '../../system/files.js';
import { newDatabase, startPostgres } from '../postgres.js';
import { CLI, interleave, median, type Row } from './measure.js';

const [ATTEMPTS, MODELS, CORPORA, STEPS] = [10_000, 10, 20, 16];
const RECIPES = ['', 'rename-random', '', 'for-to-while', ''];

/** `report` with every table filled: graded attempts, two fifths of them on variants. */
export async function reportSpeed(): Promise<Row[]> {
  using scratch = scratchFolder();
  await using server = await startPostgres();
  const url = await newDatabase(server.url);
  for (const where of [join(scratch.path, 'results.sqlite'), url]) await fill(where);
  const run = (args: string[], env: NodeJS.ProcessEnv): Promise<unknown> =>
    execa(process.execPath, [CLI, ...args], { env, extendEnv: false, stdout: 'ignore' });
  const rows: Row[] = [];
  const stores = { SQLite: { TRANSLATE_EVAL_HOME: scratch.path }, PostgreSQL: { TRANSLATE_EVAL_DB: url } };
  for (const [database, env] of Object.entries(stores)) {
    const rounds = await interleave(
      { report: () => run(['report'], env), list: () => run(['status', '--json'], env) },
      3,
    );
    const time = (name: 'report' | 'list'): string => `${median(rounds, (round) => round[name]).toFixed(1)} s`;
    rows.push({
      what: `\`report\` of 10,000 attempts on ${database}, against listing them with \`status --json\``,
      ratio: median(rounds, ({ report, list }) => report / list),
      detail: `${time('report')} against ${time('list')}`,
      most: 2,
    });
  }
  return rows;
}

/** Only the summaries are written, since neither command reads an event. */
async function fill(where: string): Promise<void> {
  await using store = await openStore(where);
  const random = seededRandom(1);
  const planned = Array.from({ length: ATTEMPTS }, (_, index) => ({ assignment: assignmentOf(index), repeat: 1 }));
  await planRun(store, 'large', async (transaction, run) => {
    const ids = await addAttempts(transaction, run, planned);
    for (const [index, { assignment }] of planned.entries()) {
      const log: AttemptEvent[] = [{ type: 'assignment', ...assignment }, ...logOf(random)];
      const summary = JSON.stringify(log.reduce(summarize, PLANNED));
      await transaction
        .updateTable('summaries')
        .set({ summary })
        .where('attempt', '=', ids[index] ?? '')
        .execute();
    }
  });
}

function assignmentOf(index: number): Assignment {
  const [model, number] = [`model-${index % MODELS}`, Math.floor(index / MODELS) % CORPORA];
  const [of, operator] = [`corpus-${number}`, RECIPES[Math.floor(index / MODELS / CORPORA) % RECIPES.length]];
  const variant = operator ? { of, hash: of, operators: [operator], seed: 1 } : undefined;
  const endpoint = { name: model, model, baseUrl: 'http://127.0.0.1:9/v1', cutoff: '2015-06' };
  return {
    corpus: { name: of + operator, source: of, hash: of, stored: '', released: `${2006 + number}-01-01`, variant },
    settings: { agent: 'loop', endpoint, limits: { attempt: {}, step: {} } },
  };
}

function logOf(random: () => number): AttemptEvent[] {
  const reached = Math.min(1, 2 * random());
  const gradeAt = (passing: number, provisional: boolean): AttemptEvent => {
    const [verdict, progress] = [
      passing === 1 ? 'solved' : 'unsolved',
      { translated: 1, compiling: 1, passing, safe: passing },
    ];
    const grade = { verdict, complete: true, progress, probes: [], provenance: {}, speed: { ratio: 0.5 + random() } };
    return { type: 'grade', grade: grade as unknown as Grade, provisional };
  };
  const stepAt = (_: unknown, step: number): AttemptEvent[] => [
    { type: 'step', title: `module_${step}.c`, prompt: '', brief: '' },
    { type: 'turn', text: '', calls: [], tokens: { input: 9000, output: 900 }, cost: random(), seconds: 20, asked: 0 },
    gradeAt((reached * (step + 1)) / STEPS, true),
    { type: 'step-end', reason: 'finished' },
  ];
  return [...Array.from({ length: STEPS }, stepAt).flat(), gradeAt(reached, false)];
}
