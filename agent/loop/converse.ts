import { LastingError } from '../../system/errors.js';
import { type EventOf, ofType, type StopReason, type ToolCall } from '../events.js';
import type { Budget, Limits } from '../limits.js';
import type { Model } from '../model/model.js';
import { prompt } from '../prompts.js';
import type { Task } from '../task.js';
import type { Workbench } from '../workbench.js';
import { guessCost, limitReached } from './budget.js';
import { compact } from './compact.js';
import { roomFor, sizeOf } from './context.js';
import { type Exchange, exchangesOf, messagesOf } from './exchanges.js';
import { isStuck, reminderFor } from './stuck.js';

export type Loop = Task & { model: Model; limits: Limits; isOneShot?: boolean; workbench: Workbench; system: string };

/** Sees the open step to its end. Each round reads the log and does the one thing that comes next. */
export async function converse(loop: Loop, budget: Budget): Promise<StopReason> {
  for (;;) {
    const exchanges = exchangesOf(loop.log.step);
    const last = exchanges.at(-1);
    const call = last?.turn.calls[last.results.length];
    if (call) {
      await runCall(loop, call, last);
      continue;
    }
    const reason = whyStop(loop, exchanges, budget);
    if (reason) return reason;

    const text = last?.reminder ? undefined : reminderFor(exchanges);
    if (text) await loop.log.record({ type: 'reminder', text });
    const refusal = await ask(loop);
    if (refusal) return refusal;
  }
}

async function runCall({ log, workbench }: Loop, call: ToolCall, { results }: Exchange): Promise<void> {
  // The model has not seen that error yet, and the next step would start without it.
  if (call.name === 'finish' && results.some(({ isError }) => isError)) {
    await log.record({
      type: 'tool-result',
      callId: call.id,
      output: prompt('not-finished.md'),
      isError: true,
      seconds: 0,
    });
  } else {
    await workbench.answer(call);
  }
}

function whyStop({ log, limits, isOneShot }: Loop, exchanges: Exchange[], budget: Budget): StopReason | undefined {
  const last = exchanges.at(-1);
  const hasFinished =
    last?.turn.calls.some(({ name }) => name === 'finish') && !last.results.some(({ isError }) => isError);
  if (hasFinished || (last && isOneShot)) return 'finished';
  if (isStuck(exchanges)) return 'stuck';
  return limitReached(limits.attempt, log.events) ?? limitReached(budget, log.step);
}

/** Records the model's next turn, or that it needs a shorter conversation. Otherwise says why there can be none. */
async function ask(loop: Loop): Promise<StopReason | undefined> {
  const { log, model, system, onActivity, signal } = loop;
  const { tools } = loop.workbench;
  const measure = (more: EventOf<'compaction'>[] = []): number =>
    sizeOf(system, tools, messagesOf([...log.step, ...more]));
  const room = roomFor(log.events, model);
  if (measure() > room) {
    const compaction = compact(log.step, (each) => measure([each]) / room);
    // Sizes are guesses, so only the endpoint's own refusal ends a step.
    const size = measure([compaction]);
    if (size > room && ofType(log.step, 'overflow').some(({ asked }) => size >= asked)) return 'context-limit';
    await log.record(compaction);
  }

  const [asked, turnsTaken] = [measure(), ofType(log.events, 'turn').length];
  const turn = await model.ask({ system, messages: messagesOf(log.step), tools, turnsTaken, onActivity, signal });
  if (turn === 'end-of-replay') return turn;
  if (
    turn === 'overflow' &&
    turnsTaken === 0 &&
    !loop.isOneShot &&
    asked <= measure([compact(log.step, () => Infinity)])
  ) {
    throw new LastingError(
      'The endpoint refuses even the shortest request as too long. Give the server a larger context.',
    );
  }
  const event = turn === 'overflow' ? ({ type: turn, asked } as const) : ({ type: 'turn', ...turn, asked } as const);
  await log.record(event.type === 'turn' ? { ...event, guessedCost: guessCost(event, model) } : event);
  return undefined;
}
