import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { type Entry, remove, survivorsIn, touch } from './cache-entries.js';
import { type Scratch, scratchFolder } from './files.js';
import { identity, isDead } from './liveness.js';

// Each process has a folder in `owners/`, with its drafts and an empty file for each entry that it holds.

const BEAT_MS = 60_000;
const SILENCE_MS = 60 * BEAT_MS;

const ownFolders = new Set<string>();
if (isMainThread) process.on('exit', () => ownFolders.forEach(removeOrLeave));

export function hold({ root, id }: Entry): void {
  writeFileSync(join(ownFolder(root), id), '');
}

/** Counts the dead as well, so sweep first. */
export function isHeld({ root, id }: Entry): boolean {
  return survivorsIn(join(root, 'owners')).some((owner) => existsSync(join(root, 'owners', owner, id)));
}

export function newDraft(root: string): Scratch {
  return scratchFolder(ownFolder(root));
}

/** Removes the drafts and holds of processes that have died. */
export function sweepOwners(root: string): void {
  for (const owner of survivorsIn(join(root, 'owners'))) {
    const folder = join(root, 'owners', owner);
    if (isDead(owner, folder, SILENCE_MS)) removeOrLeave(folder);
  }
}

function ownFolder(root: string): string {
  const folder = join(root, 'owners', identity().process);
  mkdirSync(folder, { recursive: true });
  if (!ownFolders.has(folder)) {
    ownFolders.add(folder);
    setInterval(() => touch(folder), BEAT_MS).unref();
    sweepOwners(root);
  }
  return folder;
}

/** A compiler that outlived its parent may still be writing there. The next sweep tries again. */
function removeOrLeave(folder: string): void {
  try {
    remove(folder);
  } catch {}
}
