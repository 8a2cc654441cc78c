import { transcriptOf } from '../../agent/output-prediction/transcript.js';
import { describeDraws } from '../../graders/describe.js';
import { isAgentEvent } from '../../jobs/attempt.js';
import type { AttemptEvent } from '../../store/events.js';
import { latestRow } from '../../store/latest.js';
import { eventsIn } from '../../store/pages.js';
import type { Store } from '../../store/schema.js';
import type { Questions } from './schema.js';

const PAGE = 20;

/** Of output prediction. Any other attempt has none, and its log is not read. */
export async function readQuestions(store: Store, attempt: string, after = 0): Promise<Questions> {
  const posed = await latestRow(store, attempt, 'questions');
  if (!posed) return { total: 0, questions: [], next: null };
  const events: AttemptEvent[] = [];
  for await (const event of eventsIn(store, attempt, { after: posed.sequence - 1 })) events.push(event);

  const all = transcriptOf(events.filter(isAgentEvent))?.questions ?? [];
  const questions = all.slice(after, after + PAGE).map(({ probe, draws, outputs, prompt, reply, mark }, index) => ({
    number: after + index + 1,
    probe,
    input: describeDraws(draws).join('\n'),
    expected: describeDraws(outputs).join('\n'),
    prompt,
    reply,
    mark,
  }));
  return { total: all.length, questions, next: after + PAGE < all.length ? after + PAGE : null };
}
