import { LastingError } from '../../system/errors.js';
import { type EventOf, ofType, type StopReason } from '../events.js';
import type { Budget } from '../limits.js';
import { guessCost, limitReached } from '../loop/budget.js';
import { roomFor, sizeOf } from '../loop/context.js';
import type { Message, Model } from '../model/model.js';
import { PROMPTS_HASH, prompt } from '../prompts.js';
import type { Task } from '../task.js';
import { chooseQuestions } from './choose.js';
import { repliesIn } from './mark.js';
import { codePrompt, questionPrompt } from './prompt.js';

/**
 * Asks a model what probes emit, each question in a conversation of its own. Each gets one `turn` in the log, or an
 * `overflow`, so a resumed attempt goes on with the next.
 */
export async function askQuestions(task: Task, model: Model, count: number, budget: Budget): Promise<StopReason> {
  const { log, onActivity, signal } = task;
  // Until a model has had a turn, a batch may still change the corpus or the count.
  if (ofType(log.events, 'turn').length === 0) await log.record(await pose(task, count));
  const { system, code, questions } = ofType(log.events, 'questions').at(-1) as EventOf<'questions'>;

  for (const [index, question] of [...questions.entries()].slice(repliesIn(log.events).length)) {
    const limit = limitReached(budget, log.events);
    if (limit) return limit;
    const messages: Message[] = [{ role: 'user', text: questionPrompt(code[question.probe] ?? '', question) }];
    const asked = sizeOf(system, [], messages);
    const conversation = {
      ...{ system, messages, tools: [], turnsTaken: index, signal },
      onActivity: (activity: string): void => onActivity(`question ${index + 1} of ${questions.length}: ${activity}`),
    };
    const turn = asked > roomFor([], model) ? 'overflow' : await model.ask(conversation);
    if (turn === 'end-of-replay') return turn;
    const event = turn === 'overflow' ? ({ type: turn, asked } as const) : ({ type: 'turn', ...turn, asked } as const);
    await log.record(event.type === 'turn' ? { ...event, guessedCost: guessCost(event, model) } : event);
  }
  return ofType(log.events, 'turn').length === 0 ? 'context-limit' : 'finished';
}

async function pose(task: Task, count: number): Promise<EventOf<'questions'>> {
  const { corpus, toolchain, onActivity } = task;
  const questions = await task.inTurn(() => chooseQuestions(corpus, count, toolchain, onActivity));
  if (questions.length === 0) {
    throw new LastingError(
      `${corpus.name} has nothing to ask: no probe gives two different short outputs on small inputs. Add a probe that does, or short seeds.`,
    );
  }
  const asked = corpus.probes.filter(({ name }) => questions.some(({ probe }) => probe === name));
  const code = Object.fromEntries(asked.map((probe) => [probe.name, codePrompt(task, probe)]));
  return { type: 'questions', system: prompt('predict-system.md'), code, questions, promptsHash: PROMPTS_HASH };
}
