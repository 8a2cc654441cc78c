import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../system/errors.js';
import type { Files } from '../system/files.js';

/** A Rust translation: the text of each .rs file under src/. */
export type Candidate = Files<string>;

export const CRATE_ROOT = 'src/lib.rs';

/** The root of the program that program probes run. */
export const PROGRAM_ROOT = 'src/main.rs';

export const EMPTY_CRATE: Candidate = { [CRATE_ROOT]: '' };

/** Takes the sources from a folder. Its manifest, build script and cargo settings are left behind. */
export async function readCandidate(folder: string): Promise<Candidate> {
  if (![CRATE_ROOT, PROGRAM_ROOT].some((root) => existsSync(join(folder, root)))) {
    const problem = existsSync(folder) ? `it has no ${CRATE_ROOT}` : 'there is no such folder';
    throw new InputError(`${folder} is not a candidate: ${problem}.`);
  }
  try {
    return Object.fromEntries(await sourcesIn(folder, 'src'));
  } catch (error) {
    throw new InputError(`Cannot take the candidate in ${folder}: ${messageOf(error)}`);
  }
}

async function sourcesIn(root: string, folder: string): Promise<[string, string][]> {
  const sources: [string, string][] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) {
      const target = await stat(join(root, path)).catch(() => undefined);
      const wouldBeTaken = target?.isDirectory() || (target && path.endsWith('.rs'));
      if (wouldBeTaken) throw new Error(`${path} is a symbolic link. Put a copy in its place.`);
    } else if (entry.isDirectory()) {
      sources.push(...(await sourcesIn(root, path)));
    } else if (entry.isFile() && path.endsWith('.rs')) {
      const content = await readFile(join(root, path));
      if (!isUtf8(content)) throw new Error(`${path} is not UTF-8, which Rust requires.`);
      sources.push([path, content.toString()]);
    }
  }
  return sources;
}
