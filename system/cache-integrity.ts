import { createHash } from 'node:crypto';
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Entry } from './cache-entries.js';
import { newDraft } from './cache-owners.js';
import { identity } from './liveness.js';

/** A file or folder within an entry. `stamp` changes with any write to it. */
type Part = { path: string; mode: number; hash: string; stamp: string };

type EntryRecord = { boot: string; parts: Part[] };

/** A dotfile, so that a caller's glob passes over it. */
const RECORD = '.cache-record';

/** A failing disk changes no stamp, so stamps are believed for this long only. */
const TRUST_MS = 24 * 60 * 60 * 1000;

const SEAL_BYTES = 32;

/** Puts a checksum before the bytes. It covers the id too, so one entry cannot pass for another. */
export function seal({ id }: Entry, bytes: Buffer): Buffer {
  return Buffer.concat([checksum(id, bytes), bytes]);
}

/** The bytes that were sealed into this file, unless it is missing or damaged. */
export function readSealed({ id }: Entry, file: string): Buffer | undefined {
  try {
    if (!lstatSync(file).isFile()) return undefined;
    const sealed = readFileSync(file);
    const bytes = sealed.subarray(SEAL_BYTES);
    return checksum(id, bytes).equals(sealed.subarray(0, SEAL_BYTES)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord(entry: Entry, folder: string, parts: Part[] = partsOf(folder)): void {
  const record: EntryRecord = { boot: identity().boot, parts };
  writeFileSync(join(folder, RECORD), seal(entry, Buffer.from(JSON.stringify(record))));
}

/** Whether the folder holds just what its record says. It reads only the files that may have changed. Needs the lock. */
export function isSound(entry: Entry): boolean {
  try {
    return lstatSync(entry.path).isDirectory() && matchesRecord(entry);
  } catch {
    return false;
  }
}

function matchesRecord(entry: Entry): boolean {
  const file = join(entry.path, RECORD);
  const bytes = readSealed(entry, file);
  if (!bytes) return false;
  const record = JSON.parse(bytes.toString()) as EntryRecord;
  const recordedAt = lstatSync(file).ctimeMs;

  // After a power loss a stamp may have reached the disk without the content. This check stands in for fsync.
  const trustsStamps = record.boot === identity().boot && Date.now() - recordedAt < TRUST_MS;
  const recorded = new Map(record.parts.map((part) => [part.path, part]));
  let hasRead = false;
  const parts = partsOf(entry.path, (path, stats) => {
    const part = recorded.get(path);
    // A file as young as the record could have been written again within the same tick of the clock.
    if (trustsStamps && part?.stamp === stampOf(stats) && stats.ctimeMs < recordedAt) return part.hash;
    hasRead = true;
    return undefined;
  });

  const isSame = ({ path, mode, hash }: Part): boolean =>
    recorded.get(path)?.mode === mode && recorded.get(path)?.hash === hash;
  if (parts.length !== recorded.size || !parts.every(isSame)) return false;
  if (hasRead) renewRecord(entry, parts);
  return true;
}

function partsOf(folder: string, knownHash?: (path: string, stats: Stats) => string | undefined): Part[] {
  const visit = (path: string): Part[] => {
    const stats = lstatSync(join(folder, path));
    const hash = stats.isFile() ? (knownHash?.(path, stats) ?? hashFile(join(folder, path))) : '';
    // The type and the owner's permissions. Others' may differ in a copy, and do not matter to us.
    const part = { path, mode: stats.mode & 0o170700, hash, stamp: stampOf(stats) };
    const names = stats.isDirectory() ? readdirSync(join(folder, path)) : [];
    return [part, ...names.flatMap((name) => visit(join(path, name)))];
  };
  return readdirSync(folder)
    .filter((name) => name !== RECORD)
    .flatMap(visit);
}

/** By a rename, so that being killed here cannot spoil a sound entry. */
function renewRecord(entry: Entry, parts: Part[]): void {
  using draft = newDraft(entry.root);
  writeRecord(entry, draft.path, parts);
  renameSync(join(draft.path, RECORD), join(entry.path, RECORD));
}

/** Unlike mtime, ctime cannot be set back. */
function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}

function hashFile(path: string): string {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(256 * 1024);
  const file = openSync(path, 'r');
  try {
    for (let read = readSync(file, chunk); read > 0; read = readSync(file, chunk)) hash.update(chunk.subarray(0, read));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

function checksum(id: string, bytes: Buffer): Buffer {
  return createHash('sha256').update(id).update(bytes).digest();
}
