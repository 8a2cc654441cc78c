import { count, percent } from '../../system/text.js';
import type { PredictionScore } from './question.js';

/** The score in a line, and then a line for each thing that qualifies it. */
export function describeScore(score: PredictionScore): string[] {
  const { correct, asked, baseline, unreadable, tooLong, unasked } = score;
  const headline = `${correct} of ${count(asked, 'output')} predicted (${percent(correct / asked)}); the commonest answer gets ${baseline}`;
  return [
    asked > 0 ? headline : 'no score, since no question could be asked',
    unreadable > 0 && `${unreadable} counted as wrong for having no answer that could be read`,
    tooLong > 0 && `${count(tooLong, 'question')} not scored: the C is too long for the model's context`,
    unasked > 0 && `${count(unasked, 'question')} not scored: a limit came first`,
  ].filter((line) => line !== false);
}
