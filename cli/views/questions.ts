import { mark } from '../../agent/output-prediction/mark.js';
import type { Question } from '../../agent/output-prediction/question.js';
import type { AttemptEvent } from '../../store/events.js';

/** Tells how each question of output prediction is answered, from the events that follow the questions. */
export function quizNarrator(questions: Question[]): (event: AttemptEvent) => string | undefined {
  let told = 0;
  return (event) => {
    if (event.type !== 'turn' && event.type !== 'overflow') return undefined;
    const question = questions[told++] as Question;
    const outcome = event.type === 'turn' ? mark(question, event) : "not asked, too long for the model's context";
    return `question ${told} of ${questions.length}, ${question.probe}: ${outcome}`;
  };
}
