import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Corpus } from '../../corpora/corpus.js';
import { InputError, messageOf } from '../../system/errors.js';
import type { Turn } from '../events.js';
import type { Model } from './model.js';

/** One line of a recording. */
const recordedTurn = z.object({
  text: z.string().default(''),
  calls: z
    .array(
      z.object({
        name: z.string(),
        arguments: z.union([z.string(), z.looseObject({}).transform((value) => JSON.stringify(value))]).default('{}'),
      }),
    )
    .default([]),
});

export async function readRecording(
  corpus: Corpus,
  path: string = join(corpus.folder, 'replay.jsonl'),
): Promise<string> {
  const recording = await readFile(path, 'utf8').catch(() => {
    throw new InputError(`There is no recording of ${corpus.name} to replay at ${path}. Name one with --recording.`);
  });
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
  try {
    const { text, calls } = recordedTurn.parse(JSON.parse(line.trim()));
    return {
      text,
      calls: calls.map((call, index) => ({ id: `call_${number}_${index}`, ...call })),
      tokens: null,
      cost: null,
      seconds: 0,
    };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${path}:${number} is not a recorded turn: ${cause}`);
  }
}
