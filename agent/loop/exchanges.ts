import { type AgentEvent, type EventOf, ofType } from '../events.js';
import type { Message } from '../model/model.js';

/** A turn, and what the model was told in reply. */
export type Exchange = {
  turn: EventOf<'turn'>;
  /** How many of the step's first turns had been compacted away when the model took this one. */
  dropped: number;
  results: EventOf<'tool-result'>[];
  reminder?: string;
};

export function exchangesOf(step: readonly AgentEvent[]): Exchange[] {
  return replayed(step).exchanges;
}

/** What the model reads of a step. Between compactions it only grows at its end, so that providers' caches hit. */
export function messagesOf(step: AgentEvent[]): Message[] {
  const { exchanges, dropped } = replayed(step);
  const opening = ofType(step, 'compaction').at(-1) ?? ofType(step, 'step')[0];
  return [{ role: 'user', text: opening?.prompt ?? '' }, ...exchanges.slice(dropped).flatMap(messagesIn)];
}

function replayed(step: readonly AgentEvent[]): { exchanges: Exchange[]; dropped: number } {
  const exchanges: Exchange[] = [];
  let dropped = 0;
  for (const event of step) {
    const last = exchanges.at(-1);
    if (event.type === 'turn') exchanges.push({ turn: event, dropped, results: [] });
    if (event.type === 'tool-result') last?.results.push(event);
    if (event.type === 'reminder' && last) last.reminder = event.text;
    if (event.type === 'compaction') dropped = exchanges.length - event.keptTurns;
  }
  return { exchanges, dropped };
}

function messagesIn({ turn: { text, calls, reasoning }, results, reminder }: Exchange): Message[] {
  const said: Message = { role: 'assistant', text, calls, reasoning };
  const answers = results.map(({ callId, output }): Message => ({ role: 'tool', callId, text: output }));
  if (!reminder) return [said, ...answers];
  const last = answers.at(-1);
  if (!last) return [said, { role: 'user', text: reminder }];
  // Mistral refuses a user's message after a tool's.
  return [said, ...answers.with(-1, { ...last, text: `${last.text}\n\n${reminder}` })];
}
