import { writeFileSync } from 'node:fs';
import { formatRecording } from '../../agent/model/replay.js';
import { allOf, type Logged } from '../../store/logged.js';
import { InputError } from '../../system/errors.js';

/** Writes an attempt's model turns, for `--agent replay`. */
export function exportRecording({ events }: Logged, path: string): void {
  const turns = allOf(events, 'turn');
  if (turns.length === 0) throw new InputError('That attempt has no turns to record.');
  writeFileSync(path, formatRecording(turns));
}
