import { type AgentEvent, type EventOf, ofType } from '../events.js';
import type { Message } from '../model/model.js';

/** A turn, and what the model was told in reply. */
export type Exchange = { turn: EventOf<'turn'>; results: EventOf<'tool-result'>[]; reminder?: string };

export function exchangesOf(step: AgentEvent[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const event of step) {
    const last = exchanges.at(-1);
    if (event.type === 'turn') exchanges.push({ turn: event, results: [] });
    if (event.type === 'tool-result') last?.results.push(event);
    if (event.type === 'reminder' && last) last.reminder = event.text;
  }
  return exchanges;
}

/** What the model reads of a step. Between compactions it only grows at its end, so that providers' caches hit. */
export function messagesOf(step: AgentEvent[]): Message[] {
  const compaction = ofType(step, 'compaction').at(-1);
  const dropped = compaction
    ? ofType(step.slice(0, step.lastIndexOf(compaction)), 'turn').length - compaction.keptTurns
    : 0;
  const opening = compaction ?? ofType(step, 'step')[0];
  return [
    { role: 'user', text: opening?.prompt ?? '' },
    ...exchangesOf(step)
      .slice(dropped)
      .flatMap(({ turn: { text, calls, reasoning }, results, reminder }): Message[] => [
        { role: 'assistant', text, calls, reasoning },
        ...results.map(({ callId, output }) => ({ role: 'tool', callId, text: output }) as const),
        ...(reminder ? [{ role: 'user', text: reminder } as const] : []),
      ]),
  ];
}
