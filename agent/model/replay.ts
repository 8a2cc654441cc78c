import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Corpus } from '../../corpora/corpus.js';
import { InputError } from '../../system/errors.js';
import { parseJson } from '../../system/json-text.js';
import { optional, respelledObject } from '../../system/respell.js';
import { findSavedFile } from '../../system/saved-file.js';
import { readSavedText } from '../../system/saved-text.js';
import type { Turn } from '../events.js';
import type { Model } from './model.js';

const RECORDING_FILE = 'replay.jsonl';

const recordedCall = respelledObject(
  {
    name: z.string('must be a string'),
    arguments: optional(
      z.union(
        [z.string(), z.looseObject({}).transform((value) => JSON.stringify(value))],
        'must be an object or a string',
      ),
      '{}',
    ),
  },
  'must be an object with a "name"',
);

/** One line of a recording. */
const recordedTurn = respelledObject(
  { text: optional(z.string('must be a string'), ''), calls: optional(z.array(recordedCall, 'must be a list'), []) },
  'must be one JSON object, with "text" and "calls"',
);

export async function readRecording(
  corpus: Corpus,
  path: string = findSavedFile(corpus.folder, RECORDING_FILE) ?? join(corpus.folder, RECORDING_FILE),
): Promise<string> {
  if (!existsSync(path)) {
    throw new InputError(`There is no recording of ${corpus.name} to replay at ${path}. Name one with --recording.`);
  }
  const recording = readSavedText(path);
  parseTurns(recording, path);
  return recording;
}

/** Gives recorded turns in order, whatever it is told. The tools that they call run for real. */
export function replayModel(recording: string): Model {
  const turns = parseTurns(recording, 'the recording');
  return { ask: async ({ turnsTaken }) => turns[turnsTaken] ?? 'end-of-replay' };
}

export function formatRecording(turns: Turn[]): string {
  const lines = turns.map(({ text, calls }) => ({
    text,
    calls: calls.map((call) => ({ name: call.name, arguments: call.arguments })),
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

function parseTurns(recording: string, path: string): Turn[] {
  return recording.split('\n').flatMap((line, index) => (line.trim() ? parseTurn(line, path, index + 1) : []));
}

function parseTurn(line: string, path: string, number: number): Turn {
  const turn = parseJson(line.trim(), recordedTurn, path, number);
  const calls = turn.calls.map((call, index) => ({ id: `call_${number}_${index}`, ...call }));
  return { text: turn.text, calls, tokens: null, cost: null, seconds: 0 };
}
