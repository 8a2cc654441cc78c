import { count } from '../system/text.js';
import { Refusal } from './refusal.js';

const LONGEST_PATH_BYTES = 200;

/** Refuses the paths of an upload unless all can be written, as they are, inside one folder. */
export function requirePlainPaths(paths: string[], most: number): void {
  if (paths.length > most) {
    throw new Refusal(413, `There are ${count(paths.length, 'file')}, and the limit is ${count(most, 'file')}.`);
  }
  const all = new Set(paths);
  for (const path of paths) {
    const problem = whyNotPlain(path, all);
    if (problem) throw new Refusal(400, `The path ${JSON.stringify(path.slice(0, LONGEST_PATH_BYTES))} ${problem}.`);
  }
}

function whyNotPlain(path: string, all: Set<string>): string | undefined {
  if (Buffer.byteLength(path) > LONGEST_PATH_BYTES) return `is longer than ${LONGEST_PATH_BYTES} bytes`;
  if (/^(\/|[a-z]:)/i.test(path)) return 'is absolute. Give it from the folder that you send';
  if (path.includes('\\')) return 'has a backslash. Put / between its parts';
  if (/[\p{Cc}\p{Cs}]/u.test(path)) return 'has a control character, or is not Unicode';
  const parts = path.split('/');
  if (parts.some((part) => ['', '.', '..'].includes(part))) return 'has a part that is empty, "." or ".."';
  const file = parts.map((_, index) => parts.slice(0, index).join('/')).find((folder) => folder && all.has(folder));
  return file && `needs ${JSON.stringify(file)} to be a folder, and that is a file too`;
}
