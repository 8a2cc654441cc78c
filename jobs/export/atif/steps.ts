import type { AgentSettings } from '../../../agent/settings.js';
import type { LoggedEvent } from '../../../store/events.js';
import { type Logged, lastOf } from '../../../store/logged.js';
import { answersIn } from '../answers.js';
import { Conversation } from './conversation.js';
import type { Step } from './trajectory.js';
import { saidIn } from './turn.js';

/** What the agent was told, said and did. */
export function stepsOf({ events, assignment: { settings } }: Logged): Step[] {
  const conversation = new Conversation();
  if (settings.agent === 'predict-output') addQuestions(conversation, events, settings);
  else for (const event of events) addEvent(conversation, event, settings);

  const [first] = events;
  if (first && conversation.steps.length === 0) {
    conversation.add(first, 'system', { message: 'No conversation is recorded for this attempt.' });
  }
  return conversation.steps;
}

function addEvent(conversation: Conversation, event: LoggedEvent, settings: AgentSettings): void {
  switch (event.type) {
    case 'plan':
      conversation.instruct(event, event.system);
      break;
    case 'step':
      conversation.open(event, { message: event.prompt, extra: { title: event.title } });
      break;
    case 'turn':
      conversation.act(event, saidIn(event, settings), event.calls);
      break;
    case 'call':
      conversation.act(event, { message: '' }, [event.call]);
      break;
    case 'tool-result':
      conversation.answer(event);
      break;
    case 'reminder':
      conversation.add(event, 'user', { message: event.text, extra: { reminder: true } });
      break;
    case 'compaction':
      conversation.compact(event);
      break;
    case 'output':
      conversation.add(event, 'agent', { message: event.text, extra: { printed: true } });
      break;
    case 'exit':
      conversation.add(event, 'system', { message: 'The command ended.', extra: { exit_code: event.code } });
      break;
  }
}

/** Each question was a conversation of its own. One that was too long has no answer. */
function addQuestions(conversation: Conversation, events: LoggedEvent[], settings: AgentSettings): void {
  const posed = lastOf(events, 'questions');
  if (!posed) return;
  conversation.instruct(posed, posed.system);
  const replies = events.slice(posed.sequence).filter(({ type }) => type === 'turn' || type === 'overflow');
  for (const [index, { prompt, probe, mark }] of (answersIn(events)?.questions ?? []).entries()) {
    const reply = replies[index];
    if (!reply) return;
    conversation.open(reply, { message: prompt, extra: { probe, mark } });
    addEvent(conversation, reply, settings);
  }
}
