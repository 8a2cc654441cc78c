import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../system/errors.js';
import type { Files } from '../system/files.js';
import { readSavedFile } from '../system/saved-file.js';
import { decodeSaved, withPlainBreaks } from '../system/saved-text.js';

/** A Rust translation: the text of each .rs file under src/. */
export type Candidate = Files<string>;

export const CRATE_ROOT = 'src/lib.rs';

/** The root of the program that program probes run. */
export const PROGRAM_ROOT = 'src/main.rs';

export const EMPTY_CRATE: Candidate = { [CRATE_ROOT]: '' };

export const MOST_FILES = 1000;
export const MOST_CHARACTERS = 20_000_000;
export const TOO_LARGE = `The crate may have at most ${MOST_FILES} files and ${MOST_CHARACTERS} characters.`;

/** Takes the sources from a folder. Its manifest, build script and cargo settings are left behind. */
export async function readCandidate(folder: string): Promise<Candidate> {
  if (![CRATE_ROOT, PROGRAM_ROOT].some((root) => existsSync(join(folder, root)))) {
    const problem = existsSync(folder) ? `it has no ${CRATE_ROOT}` : 'there is no such folder';
    throw new InputError(`${folder} is not a candidate: ${problem}.`);
  }
  try {
    const candidate: Record<string, string> = {};
    let [files, characters] = [0, 0];
    for await (const path of sourcesIn(folder, 'src')) {
      const source = plainRust(decodeSaved(readSavedFile(join(folder, path)), path));
      characters += source.length;
      if (++files > MOST_FILES || characters > MOST_CHARACTERS) throw new Error(TOO_LARGE);
      candidate[path] = source;
    }
    return candidate;
  } catch (error) {
    throw new InputError(`Cannot take the candidate in ${folder}: ${messageOf(error)}`);
  }
}

/** As rustc reads it, to which a lone CR is no line break. In a file that has no other kind, it was meant as one. */
export function plainRust(saved: string): string {
  const source = saved.replace(/^\ufeff/, '');
  return source.includes('\n') ? source.replaceAll('\r\n', '\n') : withPlainBreaks(source);
}

async function* sourcesIn(root: string, folder: string): AsyncGenerator<string> {
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) {
      const target = await stat(join(root, path)).catch(() => undefined);
      const wouldBeTaken = target?.isDirectory() || (target && path.endsWith('.rs'));
      if (wouldBeTaken) throw new Error(`${path} is a symbolic link. Put a copy in its place.`);
    } else if (entry.isDirectory()) {
      yield* sourcesIn(root, path);
    } else if (path.endsWith('.rs')) {
      yield path;
    }
  }
}
