import { isUtf8 } from 'node:buffer';
import { InputError } from './errors.js';
import { readSavedFile } from './saved-file.js';

/** How deep the lists and maps of YAML and JSON may nest. */
export const DEEPEST_DATA = 100;

/** How many of one file's are shown. */
export const MOST_PROBLEMS = 20;

/** Throws an error that names the file, and the line of this offset. */
export type Refuse = (offset: number, problem: string) => never;

const MARKS = [
  ['utf-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['utf-16le', Buffer.of(0xff, 0xfe)],
  ['utf-16be', Buffer.of(0xfe, 0xff)],
] as const;

/** The text of a file that a user wrote, with `\n` between its lines, however an editor saved it. */
export function readSavedText(path: string, largest?: number): string {
  const text = withPlainBreaks(decodeSaved(readSavedFile(path, largest), path));
  // UTF-16 without its mark is valid UTF-8, with a NUL beside each letter.
  if (text.includes('\0')) throw notUtf8(path, lineAt(text, text.indexOf('\0')));
  return text;
}

/** UTF-8, or what a byte-order mark says. Any other encoding could only be guessed at. */
export function decodeSaved(saved: Buffer, path: string): string {
  const bytes = withoutMark(saved);
  if (isUtf8(bytes)) return bytes.toString();
  const lines = withPlainBreaks(bytes.toString('latin1')).split('\n');
  throw notUtf8(path, lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1);
}

/** Without a byte-order mark, and so as UTF-8 if it had one. */
export function withoutMark(saved: Buffer): Buffer {
  const [encoding, mark] = MARKS.find(([, each]) => each.equals(saved.subarray(0, each.length))) ?? [];
  if (!mark) return saved;
  return encoding === 'utf-8' ? saved.subarray(mark.length) : Buffer.from(new TextDecoder(encoding).decode(saved));
}

export function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function notUtf8(path: string, line: number): InputError {
  return new InputError(`${path}:${line}: this is not UTF-8. Save the file as UTF-8.`);
}
