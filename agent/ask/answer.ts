import type { OnActivity } from '../../graders/grader.js';
import { sum } from '../../system/collections.js';
import { type AgentEvent, ofType } from '../events.js';
import { totalSpent } from '../judge/spent.js';
import { messagesOf } from '../loop/exchanges.js';
import type { Message, Model } from '../model/model.js';
import { citationsIn } from './citations.js';
import type { Answer, Exchange } from './exchange.js';
import { answerIn, inquire } from './inquire.js';
import { readingIn } from './reading.js';
import type { Subject } from './subject.js';

export type Asking = {
  model: Model;
  subject: Subject;
  /** Of this model on this subject, oldest first. */
  earlier?: Exchange[];
  question: string;
  /** For this question, with the one that answers. */
  maxTurns?: number;
  signal?: AbortSignal;
  onActivity?: OnActivity;
};

export const MAX_TURNS = 12;

/** Has a model find the files that a question needs, and answer from them. It throws if the endpoint fails. */
export async function answerQuestion(asking: Asking): Promise<Answer> {
  const { model, subject, question, earlier = [], maxTurns = MAX_TURNS } = asking;
  const { signal = new AbortController().signal, onActivity = () => {} } = asking;
  const events: AgentEvent[] = [{ type: 'step', title: 'question', prompt: question, brief: question }];
  const history = earlier.map(({ answer }) => answer.messages);
  const stop = await inquire({ model, subject, history, events, maxTurns, signal, onActivity });

  const turns = ofType(events, 'turn');
  // A shorter answer may not have come after one that was cut off.
  const text = turns.map(answerIn).findLast(Boolean) ?? '';
  const { read, searched } = readingIn(events);
  const known = [...earlier.flatMap(({ answer }) => answer.read), ...read].map(({ path }) => path);
  return {
    text,
    stop: text && stop !== 'answered' ? 'cut-off' : stop,
    citations: citationsIn(text, subject.files, known),
    read,
    searched,
    turns: turns.length,
    seconds: sum([...turns, ...ofType(events, 'tool-result')].map(({ seconds }) => seconds)),
    ...totalSpent(turns),
    messages: closed(messagesOf(events), text),
  };
}

/** Servers refuse a next question after calls that have no results, or straight after the last question. */
function closed(messages: Message[], text: string): Message[] {
  const last = messages.at(-1);
  if (last?.role === 'assistant' && last.calls.length === 0) return messages;
  return [...(last?.role === 'assistant' ? messages.slice(0, -1) : messages), { role: 'assistant', text, calls: [] }];
}
