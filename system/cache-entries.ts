import {
  chmodSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { sum } from './collections.js';
import { hasCode } from './errors.js';
import { hashOf } from './hash.js';
import { cacheFolder } from './paths.js';

/** Where a folder or a value belongs, whether or not it is there. `id` is unique within the cache. */
export type Entry = { root: string; kind: string; id: string; path: string };

export type StoredEntry = Entry & { bytes: number; usedAt: number };

const BLOCK_BYTES = 4096;

/** All that we make lies in here, since the cache folder may also hold a user's files. */
export function cacheRoot(): string {
  return join(cacheFolder(), 'translate-eval.v1');
}

export function entryFor(kind: string, key: unknown): Entry {
  mkdirSync(cacheRoot(), { recursive: true });
  return entryAt(realpathSync.native(cacheRoot()), kind, hashOf(key).slice(0, 32));
}

export async function listEntries(root: string): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for (const kind of survivorsIn(join(root, 'entries'))) {
    for (const hash of survivorsIn(join(root, 'entries', kind)).filter((name) => /^[0-9a-f]{32}$/.test(name))) {
      const entry = entryAt(root, kind, hash);
      const stats = statsOf(entry.path);
      if (stats) entries.push({ ...entry, bytes: sizeOf(entry.path, stats), usedAt: stats.mtimeMs });
      // A full cache takes seconds to list, and heartbeats must go on.
      if (entries.length % 1000 === 0) await setImmediate();
    }
  }
  return entries;
}

/** In whole blocks, or thousands of tiny values would count for nearly nothing. */
export function sizeOf(path: string, stats: Stats | undefined = statsOf(path)): number {
  if (!stats) return 0;
  if (!stats.isDirectory()) return Math.ceil(stats.size / BLOCK_BYTES) * BLOCK_BYTES;
  return BLOCK_BYTES + sum(survivorsIn(path).map((name) => sizeOf(join(path, name))));
}

/** Notes a use. Failing to costs at most an early eviction. */
export function touch(path: string): void {
  const now = Date.now() / 1000;
  try {
    lutimesSync(path, now, now);
  } catch {}
}

/** Renames. What stands in the way is moved to `bin`, which leaves the path empty for less time than deleting. */
export function moveOver(from: string, to: string, bin: string): void {
  try {
    renameSync(from, to);
  } catch {
    makeRemovable(to);
    try {
      renameSync(to, join(bin, 'replaced'));
    } catch (error) {
      if (!hasCode(error, 'ENOENT')) throw error;
    }
    renameSync(from, to);
  }
}

export function remove(path: string): void {
  makeRemovable(path);
  rmSync(path, { recursive: true, force: true });
}

/** None for what is gone or damaged, as anything here may be at any moment. */
export function survivorsIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isLost(error)) return [];
    throw error;
  }
}

export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isLost(error)) return undefined;
    throw error;
  }
}

function isLost(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EACCES'].some((code) => hasCode(error, code));
}

/** A folder that has lost its permissions can be neither moved nor emptied. */
function makeRemovable(path: string): void {
  const stats = statsOf(path);
  if (!stats?.isDirectory()) return;
  if ((stats.mode & 0o700) !== 0o700) chmodSync(path, 0o700);
  for (const name of survivorsIn(path)) makeRemovable(join(path, name));
}

function entryAt(root: string, kind: string, hash: string): Entry {
  return { root, kind, id: `${kind}.${hash}`, path: join(root, 'entries', kind, hash) };
}
