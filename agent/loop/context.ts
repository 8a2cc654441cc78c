import { z } from 'zod';
import { sum } from '../../system/collections.js';
import { type AgentEvent, ofType } from '../events.js';
import type { Message, Model } from '../model/model.js';
import type { Tool } from '../tools.js';
import { exchangesOf } from './exchanges.js';

/** Low for code, so that a guess errs on the safe side. Sizes are in characters, since no tokenizer fits every model. */
const CHARACTERS_IN_A_TOKEN = 3;

/** What a chat template puts around a message. */
const FRAME = 16;

/** After an overflow, the next request is at most this share of the one refused. */
const AFTER_OVERFLOW = 0.75;

/** Of the room. A turn that outgrew it would be compacted away before the model had read its results. */
const OUTPUT_SHARE = { call: 0.2, turn: 0.4 };

const SHORTEST_OUTPUT = 1000;

export function guessTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_IN_A_TOKEN);
}

export function sizeOf(system: string, tools: Tool[], messages: Message[]): number {
  const described = tools.map(
    ({ description, schema }) => description + JSON.stringify(z.toJSONSchema(schema, { io: 'input' })),
  );
  return sum([system, ...described].map(({ length }) => length)) + sum(messages.map(sizeOfMessage));
}

export function sizeOfMessage(message: Message): number {
  if (message.role !== 'assistant') return FRAME + message.text.length;
  const calls = message.calls.map((call) => FRAME + call.name.length + call.arguments.length);
  return FRAME + message.text.length + sum(calls) + JSON.stringify(message.reasoning ?? '').length;
}

/** How many characters a request may have: what leaves room for the reply, and less than any that was refused. */
export function roomFor(events: readonly AgentEvent[], model: Pick<Model, 'contextTokens' | 'replyTokens'>): number {
  const { contextTokens = Infinity, replyTokens = Math.min(contextTokens / 4, 32_000) } = model;
  const tokens = contextTokens - Math.min(replyTokens, contextTokens / 2);
  const turn = ofType(events, 'turn').at(-1);
  // A server that cuts a prompt short in silence counts too few tokens, so its count is believed only so far.
  const measured = turn?.tokens?.input ? Math.min(turn.asked / turn.tokens.input, 4) : CHARACTERS_IN_A_TOKEN;
  return Math.min(tokens * measured, learnedRoom(events));
}

/** An overflow holds until the endpoint takes more than it left room for. */
function learnedRoom(events: readonly AgentEvent[]): number {
  let room = Infinity;
  for (const event of events) {
    if (event.type === 'overflow') room = Math.min(room, event.asked * AFTER_OVERFLOW);
    if (event.type === 'turn' && event.asked > room) room = Infinity;
  }
  return room;
}

/** How long the output of the last turn's next call may be. */
export function outputRoom(events: readonly AgentEvent[], model: Model): number {
  const room = roomFor(events, model);
  const given = sum((exchangesOf(events).at(-1)?.results ?? []).map(({ output }) => output.length));
  return Math.max(SHORTEST_OUTPUT, Math.floor(Math.min(room * OUTPUT_SHARE.call, room * OUTPUT_SHARE.turn - given)));
}
