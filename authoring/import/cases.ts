import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { InputError, messageOf } from '../../system/errors.js';
import { corpusName } from '../add/corpus-folder.js';

export const C_FOLDER = 'test_case';
export const VECTORS_FOLDER = 'test_vectors';

export type Case = { name: string; folder: string; isLibrary: boolean };

/** The case that this folder is, or else all that lie below it, each with a name of its own. */
export function findCases(source: string): Case[] {
  if (!isFolder(source))
    throw new InputError(`${source} ${existsSync(source) ? 'is not a folder' : 'does not exist'}.`);
  const folders = casesBelow(source, new Set());
  if (folders.length === 0) {
    throw new InputError(
      `There is no TRACTOR case in ${source}. A case is a folder that holds ${C_FOLDER}/ and ${VECTORS_FOLDER}/.`,
    );
  }
  const shortName = (folder: string): string => corpusName(basename(resolve(folder)));
  const taken = new Set<string>();
  return folders.map((folder) => {
    const isShared = folders.some((other) => other !== folder && shortName(other) === shortName(folder));
    let name = isShared ? corpusName(relative(source, folder)) : shortName(folder);
    while (taken.has(name)) name += '+';
    taken.add(name);
    return { name, folder, isLibrary: shortName(folder).endsWith('_lib') };
  });
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Without hidden ones, such as the `._NAME` files that macOS leaves. */
export function visibleNames(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort();
  } catch (error) {
    throw new InputError(`Cannot read ${folder}: ${messageOf(error)}`);
  }
}

function casesBelow(folder: string, seen: Set<string>): string[] {
  if (!isFolder(folder) || seen.has(realpathSync(folder))) return [];
  seen.add(realpathSync(folder));
  if (isFolder(join(folder, C_FOLDER))) return [folder];
  return visibleNames(folder)
    .filter((name) => name !== '__MACOSX')
    .flatMap((name) => casesBelow(join(folder, name), seen));
}
