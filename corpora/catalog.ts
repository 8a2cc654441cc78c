import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../system/errors.js';
import { packageRoot } from '../system/paths.js';

const CATALOG = join(packageRoot, 'corpora', 'catalog');

export const MANIFEST_FILE = 'corpus.yaml';

export function catalogNames(): string[] {
  return readdirSync(CATALOG)
    .filter((name) => existsSync(join(CATALOG, name, MANIFEST_FILE)))
    .sort();
}

/** A name or path for the corpus that means the same from any working folder. */
export function corpusSource(nameOrPath: string): string {
  return catalogNames().includes(nameOrPath) ? nameOrPath : corpusFolder(nameOrPath);
}

/** The folder that a catalog name or a path stands for. A name wins, so `./zopfli` is how to mean a folder. */
export function corpusFolder(nameOrPath: string): string {
  if (catalogNames().includes(nameOrPath)) return join(CATALOG, nameOrPath);
  const folder = resolve(basename(nameOrPath) === MANIFEST_FILE ? dirname(nameOrPath) : nameOrPath);
  if (existsSync(join(folder, MANIFEST_FILE))) return folder;
  throw new InputError(
    existsSync(folder)
      ? `${nameOrPath} is not a corpus: it has no ${MANIFEST_FILE}.`
      : `There is no corpus "${nameOrPath}". Give a folder with a ${MANIFEST_FILE}, or one of: ${catalogNames().join(', ')}.`,
  );
}
