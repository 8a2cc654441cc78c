import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../system/errors.js';
import { knownSpelling, unknownName } from '../system/nearest.js';
import { packageRoot } from '../system/paths.js';
import { findSavedFile, isNamed } from '../system/saved-file.js';
import { shellWord } from '../system/text.js';

const CATALOG = join(packageRoot, 'corpora', 'catalog');

export const MANIFEST_FILE = 'corpus.yaml';

export function catalogNames(): string[] {
  return readdirSync(CATALOG)
    .filter((name) => existsSync(join(CATALOG, name, MANIFEST_FILE)))
    .sort();
}

/**
 * The catalog's corpus that is meant, if one is. Its exact name wins, so `./zopfli` is how to mean a folder. Another
 * spelling, such as `cJSON`, yields to a corpus folder of that name in `base`.
 */
export function catalogName(nameOrPath: string, base = '.'): string | undefined {
  const name = knownSpelling(nameOrPath, catalogNames());
  return name !== nameOrPath && name && findSavedFile(resolve(base, nameOrPath), MANIFEST_FILE) ? undefined : name;
}

/** A name or path for the corpus that means the same from any working folder. */
export function corpusSource(nameOrPath: string): string {
  return catalogName(nameOrPath) ?? corpusFolder(nameOrPath);
}

/** The folder that a catalog name or a path stands for. */
export function corpusFolder(nameOrPath: string): string {
  const name = catalogName(nameOrPath);
  if (name) return join(CATALOG, name);
  const folder = resolve(isNamed(basename(nameOrPath), MANIFEST_FILE) ? dirname(nameOrPath) : nameOrPath);
  if (findSavedFile(folder, MANIFEST_FILE)) return folder;
  if (!existsSync(folder)) {
    const unknown = unknownName(nameOrPath, catalogNames());
    throw new InputError(`There is no corpus ${unknown} Or give a folder with a ${MANIFEST_FILE}.`);
  }
  const advice = holdsC(folder)
    ? ` To make one of its C: translate-eval corpus add ${folderArgument(nameOrPath)} --out FOLDER`
    : '';
  throw new InputError(`${nameOrPath} is not a corpus: it has no ${MANIFEST_FILE}.${advice}`);
}

/** A folder as a word of a command, which neither the shell, an option nor a name of the catalog takes for its own. */
export function folderArgument(folder: string): string {
  return shellWord(folder.startsWith('-') || catalogName(folder) ? `./${folder}` : folder);
}

export function manifestPath(folder: string): string {
  return findSavedFile(folder, MANIFEST_FILE) ?? join(folder, MANIFEST_FILE);
}

/** It looks only so deep, since a mistaken path may be a whole home folder. */
function holdsC(path: string): boolean {
  if (!statSync(path).isDirectory()) return /\.[ch]$/.test(path);
  return globSync(['*.[ch]', '*/*.[ch]', '*/*/*.[ch]'], { cwd: path, expandDirectories: false }).length > 0;
}
