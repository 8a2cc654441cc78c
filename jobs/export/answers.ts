import { writeFileSync } from 'node:fs';
import { type Transcript, transcriptOf } from '../../agent/output-prediction/transcript.js';
import type { AttemptEvent } from '../../store/events.js';
import type { Logged } from '../../store/logged.js';
import { InputError } from '../../system/errors.js';
import { isAgentEvent } from '../attempt.js';

export function exportAnswers({ events }: Logged, path: string): void {
  const answers = answersIn(events);
  if (!answers) throw new InputError('That attempt has been asked nothing yet.');
  writeFileSync(path, `${JSON.stringify(answers, null, 2)}\n`);
}

export function answersIn(events: AttemptEvent[]): Transcript | undefined {
  return transcriptOf(events.filter(isAgentEvent));
}
