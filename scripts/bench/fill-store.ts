import { addAttempts } from '../../store/attempts.js';
import type { Assignment, AttemptEvent } from '../../store/events.js';
import { appendEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { planRun } from '../../store/runs.js';
import { figuresOf, PLANNED, summarize } from '../../store/summary.js';

const [MODELS, CORPORA, STEPS] = [5, 10, 16];

/** One run whose attempts have 100 events each. The first one's log is written as usual, and the database copies it. */
export async function fillStore(where: string, attempts: number): Promise<void> {
  await using store = await openStore(where);
  const planned = Array.from({ length: attempts }, (_, index) => ({ assignment: assignmentOf(index), repeat: 1 }));
  const events = logOf();
  const summary = events.reduce(summarize, PLANNED);
  await planRun(store, 'large', async (transaction, run) => {
    const [first = ''] = await addAttempts(transaction, run, planned);
    await appendEvents(transaction, { attempt: first, number: 0 }, events);
    const copies = transaction
      .selectFrom(['events', 'attempts'])
      .select(['attempts.id', 'sequence', 'at', 'type', 'data'])
      .where((where) =>
        where.and([where('attempt', '=', first), where('attempts.id', '!=', first), where('sequence', '>', 0)]),
      );
    await transaction
      .insertInto('events')
      .columns(['attempt', 'sequence', 'at', 'type', 'data'])
      .expression(copies)
      .execute();
    await transaction
      .updateTable('summaries')
      .set({ summary: JSON.stringify(summary) })
      .execute();
    await transaction
      .updateTable('attempts')
      .set({ ...figuresOf(summary), event_count: events.length + 1 })
      .execute();
  });
}

function assignmentOf(index: number): Assignment {
  const [model, name] = [`model-${index % MODELS}`, `corpus-${Math.floor(index / MODELS) % CORPORA}`];
  const endpoint = { name: model, model, baseUrl: 'http://127.0.0.1:9/v1' };
  return {
    corpus: { name, source: name, hash: '', stored: '', released: '2026-01-01' },
    settings: { agent: 'loop', endpoint, limits: { attempt: {}, step: {} } },
  };
}

/** 99 events, of an attempt that has stopped and waits for its verdict. */
function logOf(): AttemptEvent[] {
  const titles = Array.from({ length: STEPS }, (_, index) => `module_${index}.c`);
  const text = 'word '.repeat(60);
  const exchange: AttemptEvent[] = [
    { type: 'turn', text, calls: [], tokens: { input: 9000, output: 900 }, cost: 0.02, seconds: 20, asked: 30_000 },
    { type: 'tool-result', callId: 'call', output: text, isError: false, seconds: 1 },
  ];
  return [
    { type: 'start', evaluator: '' },
    { type: 'plan', steps: titles, system: text, promptsHash: '' },
    ...titles.flatMap((title): AttemptEvent[] => [
      { type: 'step', title, prompt: text, brief: '' },
      ...exchange,
      ...exchange,
      { type: 'step-end', reason: 'finished' },
    ]),
    { type: 'stop', reason: 'finished' },
  ];
}
