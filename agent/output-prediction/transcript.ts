import { type AgentEvent, type EventOf, ofType } from '../events.js';
import { markAll, repliesIn } from './mark.js';
import { questionPrompt } from './prompt.js';
import type { Mark, PredictionScore, Question } from './question.js';

export type Transcript = Pick<EventOf<'questions'>, 'system'> & {
  score: PredictionScore;
  questions: (Question & { prompt: string; reply: string | null; mark: Mark })[];
};

/** Each question with what the model was sent and what it said, as far as the attempt has come. */
export function transcriptOf(events: readonly AgentEvent[]): Transcript | undefined {
  const posed = ofType(events, 'questions').at(-1);
  if (!posed) return undefined;
  const { marks, score } = ofType(events, 'marks').at(-1) ?? markAll(events);
  const replies = repliesIn(events).map((reply) => (reply.type === 'turn' ? reply.text : null));
  const questions = posed.questions.map((question, index) => ({
    ...question,
    prompt: questionPrompt(posed.code[question.probe] ?? '', question),
    reply: replies[index] ?? null,
    mark: marks[index] ?? 'unasked',
  }));
  return { score, system: posed.system, questions };
}
