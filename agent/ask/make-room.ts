import { type AgentEvent, ofType } from '../events.js';
import { messagesOf } from '../loop/exchanges.js';
import type { Message } from '../model/model.js';
import { ASK_PROMPTS } from './prompts.js';

const REMOVED = ASK_PROMPTS.prompt('removed.md');

type Fits = (messages: Message[]) => boolean;

/**
 * The conversation with as little left out as makes it fit, or else at its shortest. Old results of tools go first,
 * then earlier questions. Last go results that the model has yet to read, which become errors in `events`.
 */
export function makeRoom(history: Message[][], events: AgentEvent[], fits: Fits): Message[] {
  const unread = ofType(events.slice(events.findLastIndex(({ type }) => type === 'turn')), 'tool-result');
  const longestLast = unread.filter(({ output }) => isLong(output)).sort((a, b) => a.output.length - b.output.length);
  for (;;) {
    const messages = withoutOld(history, messagesOf(events), unread.length, fits);
    const longest = longestLast.pop();
    if (!longest || fits(messages)) return messages;
    events[events.indexOf(longest)] = { ...longest, output: REMOVED, isError: true };
  }
}

function withoutOld(history: Message[][], current: Message[], unread: number, fits: Fits): Message[] {
  const messages = [...history.flat(), ...current];
  for (const [index, message] of messages.slice(0, messages.length - unread).entries()) {
    if (message.role !== 'tool' || !isLong(message.text)) continue;
    if (fits(messages)) break;
    messages[index] = { ...message, text: REMOVED };
  }
  for (const { length } of history) if (!fits(messages)) messages.splice(0, length);
  return messages;
}

function isLong(output: string): boolean {
  return output.length > REMOVED.length;
}
