import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { survivorsIn } from './cache-entries.js';
import { identity, isDead } from './liveness.js';

/** No lock is kept while an entry is being filled, so this is far longer than any is needed. */
const SILENCE_MS = 120_000;

let tickets = 0;

export async function lock(root: string, name: string): Promise<Disposable> {
  for (let longestMs = 2; ; longestMs = Math.min(2 * longestMs, 100)) {
    const taken = tryLock(root, name);
    if (taken) return taken;
    await setTimeout(Math.random() * longestMs);
  }
}

/**
 * Each contender writes a ticket and then looks for others, so two may both fail but never both succeed. Unlike one
 * shared lock file, a dead contender's ticket can be removed with no risk of removing a live one's.
 */
export function tryLock(root: string, name: string): Disposable | undefined {
  const folder = join(root, 'locks');
  // By thread, since a pool may end a worker at any line while the process lives on.
  const own = `${name}@${identity().thread}@${tickets++}`;
  const release = (): void => rmSync(join(folder, own), { force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, own), '');
  let isFree = false;
  try {
    const rivals = survivorsIn(folder).filter((ticket) => ticket !== own && ticket.startsWith(`${name}@`));
    isFree = rivals.every((ticket) => removeIfDead(folder, ticket));
  } finally {
    if (!isFree) release();
  }
  return isFree ? { [Symbol.dispose]: release } : undefined;
}

export function sweepLocks(root: string): void {
  for (const ticket of survivorsIn(join(root, 'locks'))) removeIfDead(join(root, 'locks'), ticket);
}

function removeIfDead(folder: string, ticket: string): boolean {
  const dead = isDead(ticket.split('@')[1] ?? '', join(folder, ticket), SILENCE_MS);
  if (dead) rmSync(join(folder, ticket), { force: true });
  return dead;
}
