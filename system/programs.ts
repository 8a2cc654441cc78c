import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { execa, type Options } from 'execa';

/** The first program of this name in these folders. */
export function findProgram(name: string, folders: string[] = pathFolders()): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

/** Relative entries are left out, since they would mean something else in each job's folder. */
export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

export function isProgram(path: string): boolean {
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
  const result = await execa(file, args, { env: { LC_ALL: 'C' }, stdin: 'ignore', reject: false, timeout: 60_000 });
  return result.failed ? undefined : result.stdout;
}

/** Runs a program outside the sandbox, with the user's own settings and network. */
export async function runTrusted(
  file: string,
  args: string[],
  options: Pick<Options, 'cwd' | 'env'>,
): Promise<{ ok: boolean; stderr: string }> {
  const { failed, stderr } = await execa(file, args, { ...options, stdin: 'ignore', reject: false });
  return { ok: !failed, stderr };
}
