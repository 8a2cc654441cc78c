import { describeScore } from '../../agent/output-prediction/describe.js';
import { describeProgress } from '../../graders/describe.js';
import type { Observers } from '../../jobs/worker.js';
import type { AttemptEvent } from '../../store/events.js';

/** Tells only where each attempt begins and ends, so that many can be told at once. */
export function milestones(say: (text: string) => void): NonNullable<Observers['onEvent']> {
  return (event, { id, corpus, translator, history }) => {
    const text = describe(event, history);
    if (text) say(`${id} (${translator} on ${corpus}): ${text}`);
  };
}

function describe(event: AttemptEvent, history: AttemptEvent[]): string | undefined {
  switch (event.type) {
    case 'start':
      if (history.some(({ type }) => type === 'stop')) return undefined;
      return history.some(({ type }) => type === 'start') ? 'goes on' : 'begins';
    case 'grade':
      return event.provisional ? undefined : `${event.grade.verdict}; ${describeProgress(event.grade.progress)}`;
    case 'marks':
      return describeScore(event.score).join('; ');
    case 'error':
      return `${event.isRetried ? 'to be tried again' : 'errored'}: ${event.message.split('\n')[0]}`;
    default:
      return undefined;
  }
}
