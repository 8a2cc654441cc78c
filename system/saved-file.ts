import { readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { sum } from './collections.js';
import { hasCode, InputError, messageOf } from './errors.js';
import type { Files } from './files.js';
import { namesIn } from './programs.js';
import { count } from './text.js';

export const MIB = 1 << 20;

const LARGEST_FILE = 64 * MIB;
const LARGEST_FOLDER = 512 * MIB;

/** The bytes of a file that a user gave. One that is too large, or that might never end, is refused unread. */
export function readSavedFile(path: string, largest: number = LARGEST_FILE): Buffer {
  requireSize(path, sizeOf(path), largest);
  return reading(path, () => readFileSync(path));
}

export type Choice = { patterns: string[]; ignore?: string[]; most: number };

/** As `readFiles`, for a folder that a user gave. */
export async function readSavedFiles(folder: string, { patterns, ignore = [], most }: Choice): Promise<Files> {
  const paths = await glob(patterns, { cwd: folder, ignore, expandDirectories: false });
  const what = `${patterns.join(', ')} in ${folder}`;
  if (paths.length > most)
    throw new InputError(`${what} is ${count(paths.length, 'file')}, and the limit is ${count(most, 'file')}.`);
  requireSize(what, sum(paths.map((path) => sizeOf(join(folder, path)))), LARGEST_FOLDER);
  return Object.fromEntries(paths.sort().map((path) => [path, readSavedFile(join(folder, path))]));
}

/** The path of the file in this folder that goes by one of our names, if there is one. */
export function findSavedFile(folder: string, name: string): string | undefined {
  const [found, other] = namesIn(folder)
    .filter((each) => isNamed(each, name))
    .sort();
  if (other) throw new InputError(`${folder} has both ${found} and ${other}. Keep one.`);
  return found && join(folder, found);
}

/** In any letter case, and with `.yml` for `.yaml`. */
export function isNamed(fileName: string, name: string): boolean {
  return fileName.toLowerCase().replace(/\.yml$/, '.yaml') === name;
}

function sizeOf(path: string): number {
  const stats = reading(path, () => statSync(path));
  if (stats.isFile()) return stats.size;
  throw new InputError(`Cannot read ${path}: it is ${kindOf(stats)}, and must be a plain file.`);
}

function kindOf(stats: Stats): string {
  if (stats.isDirectory()) return 'a folder';
  return stats.isFIFO() ? 'a pipe' : 'a device or socket';
}

function requireSize(what: string, size: number, largest: number): void {
  if (size > largest)
    throw new InputError(`${what} has ${count(size, 'byte')}, and the limit is ${largest / MIB} MiB.`);
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InputError(
      `Cannot read ${path}: ${hasCode(error, 'ENOENT') ? 'there is no such file.' : messageOf(error)}`,
    );
  }
}
