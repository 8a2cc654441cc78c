import { existsSync } from 'node:fs';
import { mkdir, readFile, realpath, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EvaluatorError, messageOf } from './errors.js';
import { hashFiles, readFiles, scratchFolder } from './files.js';
import { hashOf } from './hash.js';
import { cacheFolder, packageRoot } from './paths.js';

/**
 * The folder that `fill` makes for this key, made only if the cache lacks it. It appears whole or not at all, so
 * processes can share the cache and be killed at any moment.
 */
export async function cachedFolder(
  kind: string,
  key: unknown,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const shelf = await cacheShelf(kind);
  const entry = join(shelf, hashOf(key).slice(0, 32));
  if (existsSync(entry)) return entry;

  using draft = scratchFolder(shelf);
  await fill(draft.path);
  await rename(draft.path, entry).catch((error: unknown) => {
    const someoneElseWasFirst = existsSync(entry);
    if (!someoneElseWasFirst) throw error;
  });
  return entry;
}

/** As `cachedFolder`, for a JSON value. */
export async function cachedValue<T>(kind: string, key: unknown, compute: () => Promise<T>): Promise<T> {
  const entry = await cachedFolder(kind, key, async (folder) => {
    await writeFile(join(folder, 'value.json'), JSON.stringify(await compute()));
  });
  return JSON.parse(await readFile(join(entry, 'value.json'), 'utf8')) as T;
}

/** The hash of our own code in these folders. As part of a key, it keeps an upgrade from reading stale entries. */
export async function versionOfCode(...folders: string[]): Promise<string> {
  return hashFiles(
    await readFiles(
      join(packageRoot, 'dist'),
      folders.map((folder) => `${folder}/*.js`),
    ),
  );
}

async function cacheShelf(kind: string): Promise<string> {
  const shelf = join(cacheFolder(), kind);
  try {
    await mkdir(shelf, { recursive: true });
    return await realpath(shelf);
  } catch (error) {
    throw new EvaluatorError(
      `Cannot use the cache: ${messageOf(error)}. Set TRANSLATE_EVAL_CACHE to a writable folder.`,
    );
  }
}
