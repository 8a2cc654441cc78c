import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Corpus } from '../../corpora/corpus.js';
import { InputError } from '../../system/errors.js';
import { parseJson } from '../../system/json-text.js';
import { respelledObject } from '../../system/respell.js';
import { findSavedFile } from '../../system/saved-file.js';
import { readSavedText } from '../../system/saved-text.js';
import type { Turn } from '../events.js';
import type { Model } from './model.js';

const RECORDING_FILE = 'replay.jsonl';

/** One line of a recording. */
const recordedTurn = respelledObject({
  text: z.string().default(''),
  calls: z
    .array(
      respelledObject({
        name: z.string(),
        arguments: z.union([z.string(), z.looseObject({}).transform((value) => JSON.stringify(value))]).default('{}'),
      }),
    )
    .default([]),
});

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
  const parsed = recordedTurn.safeParse(parseJson(line.trim(), path, number));
  if (!parsed.success)
    throw new InputError(`${path}:${number} is not a recorded turn: ${z.prettifyError(parsed.error)}`);
  const calls = parsed.data.calls.map((call, index) => ({ id: `call_${number}_${index}`, ...call }));
  return { text: parsed.data.text, calls, tokens: null, cost: null, seconds: 0 };
}
