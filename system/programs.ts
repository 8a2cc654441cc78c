import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { startTethered } from './tether.js';

/** The first program of this name in these folders. */
export function findProgram(name: string, folders: string[] = pathFolders()): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

/** Relative entries are left out, since they would mean something else in each job's folder. */
export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The names in a folder. One that cannot be read has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** What a program answers to a quick question, in English, or nothing if it fails. */
export async function askProgram(file: string, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await startTethered({ file, args, env: { LC_ALL: 'C' }, timeoutMs: 60_000 }).ended;
  return ok ? stdout : undefined;
}
