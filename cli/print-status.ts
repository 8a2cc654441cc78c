import { styleText } from 'node:util';
import { readStatus } from '../jobs/results.js';
import { databaseUrl } from '../store/open.js';
import type { RunStatus, Selection } from '../store/status.js';
import { harmless } from './output.js';
import { statusView } from './views/status.js';

type Choice = Pick<Selection, 'state' | 'attempt'> & { all?: boolean; showErrors?: boolean };

const MOST_LISTED = 20;

const COLOURS = { solved: 'green', running: 'cyan', interrupted: 'yellow', errored: 'red', rejected: 'red' } as const;

export async function printStatus(run: string | undefined, choice: Choice & { before?: string }): Promise<void> {
  const status = await readStatus(run, selectionToShow(choice));
  process.stdout.write(`${choice.before ?? ''}${statusText(status, choice)}\n`);
}

export function selectionToShow({ state, attempt, all }: Choice): Selection {
  return { state, attempt, most: all ? undefined : MOST_LISTED, withGrade: attempt !== undefined };
}

/** Fitted to the terminal, and safe to write to it. */
export function statusText(status: RunStatus | undefined, { state, attempt, showErrors = true }: Choice): string {
  if (!status) return 'There is no run yet. Start one with: translate-eval run CORPUS --model NAME';
  const { isTTY, columns } = process.stdout;
  const width = (isTTY ? columns : Number(process.env.COLUMNS)) || 80;
  const isFiltered = state !== undefined || attempt !== undefined;
  const text = harmless(statusView(status, { width, showErrors, isFiltered, isShared: databaseUrl() !== undefined }));
  // `hasColors` goes by NO_COLOR and TERM.
  if (!isTTY || !process.stdout.hasColors()) return text;
  const words = new RegExp(`(?<= )(${Object.keys(COLOURS).join('|')})\\b`, 'g');
  return text.replace(words, (word) => styleText(COLOURS[word as keyof typeof COLOURS], word));
}
