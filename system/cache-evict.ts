import { closeSync, constants, existsSync, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { cacheRoot, type Entry, listEntries, remove, type StoredEntry, touch } from './cache-entries.js';
import { lock, sweepLocks, tryLock } from './cache-lock.js';
import { isHeld, sweepOwners } from './cache-owners.js';
import { sum } from './collections.js';

export type Evicted = { removed: StoredEntry[]; inUse: StoredEntry[]; bytesLeft: number };

/** The share of the limit that an eviction frees, so that the next one is far off. */
const SLACK = 0.1;

/** What a missing or damaged tally reads as. It is above any limit, so it brings on a scan, which corrects it. */
const UNKNOWN_BYTES = 2 ** 52;

/** Where an eviction could not get under the limit, the next waits for this size, or every write would scan. */
const retryAbove = new Map<string, number>();

/** Adds to the running tally of the cache's size, and evicts if that passes the limit. */
export async function countGrowth(root: string, bytes: number, limit: number): Promise<void> {
  const tally = await addToTally(root, bytes);
  if (tally <= limit) retryAbove.delete(root);
  if (tally <= (retryAbove.get(root) ?? limit)) return;

  using turn = tryLock(root, 'evict');
  if (!turn) return;
  const { bytesLeft } = await evict(root, limit * (1 - SLACK), isRebuildable);
  retryAbove.set(root, Math.max(limit, bytesLeft * (1 + SLACK)));
}

/** Removes every entry that no live process holds. */
export async function clearCache({ keepDownloads = false }: { keepDownloads?: boolean }): Promise<Evicted> {
  const root = cacheRoot();
  if (!existsSync(root)) return { removed: [], inUse: [], bytesLeft: 0 };
  using _turn = await lock(root, 'evict');
  return await evict(root, -Infinity, (entry) => !keepDownloads || isRebuildable(entry));
}

/** Fetched C is small, and cannot be had again offline. */
function isRebuildable({ kind }: Entry): boolean {
  return kind !== 'downloads';
}

async function evict(root: string, targetBytes: number, mayGo: (entry: Entry) => boolean): Promise<Evicted> {
  sweepOwners(root);
  sweepLocks(root);
  const tallyBefore = await addToTally(root, 0);
  const entries = await listEntries(root);
  const evicted: Evicted = { removed: [], inUse: [], bytesLeft: sum(entries.map(({ bytes }) => bytes)) };
  for (const entry of entries.filter(mayGo).sort((a, b) => a.usedAt - b.usedAt)) {
    if (evicted.bytesLeft <= targetBytes) break;
    if (removeUnlessInUse(entry)) {
      evicted.removed.push(entry);
      evicted.bytesLeft -= entry.bytes;
    } else {
      evicted.inUse.push(entry);
      // It may have been looked up days ago, but it is not stale.
      touch(entry.path);
    }
    await setImmediate();
  }
  // As a difference, which keeps what others have added meanwhile.
  await addToTally(root, evicted.bytesLeft - tallyBefore);
  return evicted;
}

/** Half an entry, left by a kill, counts as damaged. */
function removeUnlessInUse(entry: Entry): boolean {
  using turn = tryLock(entry.root, entry.id);
  if (!turn || isHeld(entry)) return false;
  remove(entry.path);
  return true;
}

async function addToTally(root: string, bytes: number): Promise<number> {
  using _turn = await lock(root, 'tally');
  // In place, since ext4 flushes a file that is emptied or renamed over.
  const file = openSync(join(root, 'tally'), constants.O_RDWR | constants.O_CREAT);
  try {
    // The number is there twice, so that damage shows.
    const [, before] = /^(\d{1,16}) \1\n$/.exec(readFileSync(file, 'utf8')) ?? [];
    const tally = Number(before ?? UNKNOWN_BYTES) + bytes;
    ftruncateSync(file, writeSync(file, `${tally} ${tally}\n`, 0));
    return tally;
  } finally {
    closeSync(file);
  }
}
