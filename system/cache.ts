import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Entry, entryFor, moveOver, sizeOf, touch } from './cache-entries.js';
import { countGrowth } from './cache-evict.js';
import { isSound, readSealed, seal, writeRecord } from './cache-integrity.js';
import { cacheLimit } from './cache-limit.js';
import { lock } from './cache-lock.js';
import { hold, newDraft } from './cache-owners.js';
import { EvaluatorError, messageOf } from './errors.js';
import { hashFiles, readFiles } from './files.js';
import { packageRoot } from './paths.js';

const codeVersions = new Map<string, string>();

/**
 * The folder that `fill` makes for this key, made only if the cache lacks a sound one. It appears whole or not at all,
 * so processes can share the cache and be killed at any moment. It stays until this process ends; do not write to it.
 */
export async function cachedFolder(
  kind: string,
  key: unknown,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const limit = cacheLimit();
  const entry = await explained(() => entryFor(kind, key));
  if (await explained(() => claim(entry))) return entry.path;

  using draft = await explained(() => newDraft(entry.root));
  await fill(draft.path);
  await explained(async () => countGrowth(entry.root, await publish(draft.path, entry), limit));
  return entry.path;
}

/** As `cachedFolder`, for bytes. They are in memory once read, so the entry needs no lock and is not held. */
export async function cachedBytes(kind: string, key: unknown, compute: () => Promise<Buffer>): Promise<Buffer> {
  const limit = cacheLimit();
  const entry = await explained(() => entryFor(kind, key));
  const found = readSealed(entry, entry.path);
  if (found) {
    touch(entry.path);
    return found;
  }

  const bytes = await compute();
  await explained(() => countGrowth(entry.root, publishBytes(bytes, entry), limit));
  return bytes;
}

/** As `cachedBytes`, for a JSON value. */
export async function cachedValue<T>(kind: string, key: unknown, compute: () => Promise<T>): Promise<T> {
  const bytes = await cachedBytes(kind, key, async () => Buffer.from(JSON.stringify(await compute())));
  return JSON.parse(bytes.toString()) as T;
}

/** The hash of our own code in these folders. As part of a key, it keeps an upgrade from reading stale entries. */
export async function versionOfCode(...folders: string[]): Promise<string> {
  const patterns = folders.map((folder) => `${folder}/*.js`);
  const version = codeVersions.get(folders.join()) ?? hashFiles(await readFiles(join(packageRoot, 'dist'), patterns));
  codeVersions.set(folders.join(), version);
  return version;
}

/** Keeps the entry from eviction, and says whether it can be used as it is. */
async function claim(entry: Entry): Promise<boolean> {
  using _lock = await lock(entry.root, entry.id);
  hold(entry);
  touch(entry.path);
  return isSound(entry);
}

/** Returns the bytes added, which are none if someone else was first. */
async function publish(draft: string, entry: Entry): Promise<number> {
  writeRecord(entry, draft);
  using _lock = await lock(entry.root, entry.id);
  hold(entry);
  if (isSound(entry)) return 0;

  using bin = newDraft(entry.root);
  mkdirSync(dirname(entry.path), { recursive: true });
  moveOver(draft, entry.path, bin.path);
  return sizeOf(entry.path);
}

function publishBytes(bytes: Buffer, entry: Entry): number {
  using draft = newDraft(entry.root);
  const file = join(draft.path, 'value');
  writeFileSync(file, seal(entry, bytes));
  mkdirSync(dirname(entry.path), { recursive: true });
  moveOver(file, entry.path, draft.path);
  return sizeOf(entry.path);
}

async function explained<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new EvaluatorError(
      `Cannot use the cache: ${messageOf(error)}. Set TRANSLATE_EVAL_CACHE to a writable folder.`,
      { cause: error },
    );
  }
}
