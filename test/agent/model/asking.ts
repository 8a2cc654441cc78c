import { expect } from 'vitest';
import { chatModel } from '../../../agent/model/chat.js';
import { TOOLS } from '../../../agent/tools.js';
import { completion, modelServer } from '../../support/model-server.js';

/** The real tools, to be described and never run. */
export const tools = TOOLS;

export const refusal = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

/** A 200 with this message, and other fields of its choice or of the whole. */
export const answer = (message, choice = {}, whole = {}) => ({
  body: { ...completion(''), choices: [{ message, ...choice }], ...whole },
});

export const failure = (message) => ({ name: 'EvaluatorError', message: expect.stringMatching(message) });

/** A model that gives these replies in order, and then the last for ever. */
export async function scripted(replies, { query = '', ...endpoint } = {}) {
  const { url, requests } = await modelServer((_, index) => replies[index] ?? replies.at(-1));
  const model = chatModel({ name: 'scripted', model: 'scripted', baseUrl: url + query, ...endpoint });
  const offered = tools.filter(({ name }) => endpoint.tools === 'text' || name === 'check');
  const activities = [];
  const ask = (messages = [{ role: 'user', text: 'go' }]) =>
    model
      .ask({
        system: 'system',
        messages,
        tools: offered,
        turnsTaken: 0,
        signal: new AbortController().signal,
        onActivity: (text) => activities.push(text),
      })
      .catch((error) => error);
  return { ask, model, requests, activities };
}

export async function ask(replies, endpoint, messages) {
  const session = await scripted(replies, endpoint);
  return { ...session, turn: await session.ask(messages) };
}

/** The conversation after a turn, as the loop would build it from its stored log. */
export function after(turn, messages = [{ role: 'user', text: 'go' }]) {
  const { text, calls, reasoning } = JSON.parse(JSON.stringify(turn));
  const replies = calls.map(({ id }) => ({ role: 'tool', callId: id, text: 'done' }));
  return [
    ...messages,
    { role: 'assistant', text, calls, reasoning },
    ...(calls.length > 0 ? replies : [{ role: 'user', text: 'go on' }]),
  ];
}
