import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { statsOf } from './cache-entries.js';
import { hasCode } from './errors.js';
import { sha256 } from './hash.js';

/** `process` and `thread` read `<machine>-<id>-<start time>`, so a reused id makes another name. */
type Identity = { boot: string; machine: string; process: string; thread: string };

let known: Identity | undefined;

export function identity(): Identity {
  if (known) return known;
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  // Process ids mean the same only within one boot and one namespace.
  const machine = sha256(boot + readlinkSync('/proc/self/ns/pid')).slice(0, 16);
  const nameOf = (link: string): string => {
    const id = basename(readlinkSync(link));
    return `${machine}-${id}-${startOf(id)}`;
  };
  known = { boot, machine, process: nameOf('/proc/self'), thread: nameOf('/proc/thread-self') };
  return known;
}

/** Another machine or container cannot be asked, so its owner is dead once `path` has been still for `silenceMs`. */
export function isDead(owner: string, path: string, silenceMs: number): boolean {
  const [, machine, id, start] = /^([0-9a-f]{16})-(\d+)-(\d+)$/.exec(owner) ?? [];
  if (id === undefined) return false;
  if (machine === identity().machine) return startOf(id) !== start;
  return Date.now() - (statsOf(path)?.mtimeMs ?? 0) > silenceMs;
}

export function isRunning(pid: number): boolean {
  return startOf(String(pid)) !== undefined;
}

/** In clock ticks since boot, if the process or thread still runs. */
function startOf(id: string): string | undefined {
  try {
    const stat = readFileSync(`/proc/${id}/stat`, 'utf8');
    const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state === 'Z' ? undefined : fields[18];
  } catch (error) {
    if (hasCode(error, 'ENOENT') || hasCode(error, 'ESRCH')) return undefined;
    throw error;
  }
}
