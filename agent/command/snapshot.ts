import { isUtf8 } from 'node:buffer';
import { constants } from 'node:fs';
import { type FileHandle, open, opendir } from 'node:fs/promises';
import pLimit from 'p-limit';
import { hasCode } from '../../system/errors.js';
import { hashFiles } from '../../system/files.js';
import type { Log } from '../log.js';
import type { Scrub } from './secrets.js';

/** `leftOut` says of each file that looks like part of the crate why it is not. */
type Found = { files: Record<string, string>; leftOut: string[]; bytes: number; entries: number };

/** Commits the log, with the crate as it is on disk, and returns what was left out of that. */
export type Snapshot = () => Promise<string[]>;

const MOST = { files: 1000, bytes: 20_000_000, bytesInFile: 5_000_000, depth: 9, entries: 20_000 };
const FOLDER_NAME = /^[\w-]{1,80}$/;
const FILE_NAME = /^[\w-]{1,80}\.rs$/;

/** What the program can bring about by changing its files. Any other failure is ours. */
const ITS_DOING = ['ENOENT', 'ELOOP', 'ENOTDIR', 'EACCES', 'ENXIO', 'EAGAIN'];

export function snapshotter(workspace: string, log: Log, scrub: Scrub): Snapshot {
  const oneAtATime = pLimit(1);
  return () =>
    oneAtATime(async () => {
      const found: Found = { files: {}, leftOut: [], bytes: 0, entries: 0 };
      await readFolder(`${workspace}/src`, 'src', found);
      const sorted = Object.entries(found.files).sort(([a], [b]) => a.localeCompare(b, 'en'));
      const files = Object.fromEntries(sorted.map(([path, text]) => [scrub(path), scrub(text)]));
      if (hashFiles(files) !== hashFiles(log.crate)) log.note({ type: 'snapshot', files });
      await log.record();
      return found.leftOut;
    });
}

/**
 * We read with our own rights while the program writes. Each name is opened within its parent's descriptor, so that
 * swapping a folder for a symbolic link at the right moment leads nowhere.
 */
async function readFolder(location: string, path: string, found: Found): Promise<void> {
  await withOpen(location, path, constants.O_DIRECTORY, found, async ({ fd }) => {
    const within = `/proc/self/fd/${fd}`;
    for await (const entry of await opendir(within)) {
      const [inner, innerPath] = [`${within}/${entry.name}`, `${path}/${entry.name}`];
      if (++found.entries > MOST.entries) return void found.leftOut.push(`${path} holds too many files`);
      if (entry.isDirectory() && FOLDER_NAME.test(entry.name) && path.split('/').length < MOST.depth) {
        await readFolder(inner, innerPath, found);
      } else if (FILE_NAME.test(entry.name)) {
        await withOpen(inner, innerPath, 0, found, (file) => readSource(file, innerPath, found));
      } else if (entry.name.endsWith('.rs')) {
        found.leftOut.push(`${innerPath} needs a name of letters, digits, - and _`);
      }
    }
  });
}

async function readSource(file: FileHandle, path: string, found: Found): Promise<void> {
  const leaveOut = (why: string): void => void found.leftOut.push(`${path} ${why}`);
  const stats = await file.stat();
  if (!stats.isFile()) return leaveOut('is not a plain file');
  if (stats.size > MOST.bytesInFile) return leaveOut('is too large');
  const isFull = found.bytes + stats.size > MOST.bytes || Object.keys(found.files).length >= MOST.files;
  if (isFull) return leaveOut('does not fit in the crate');
  const { buffer, bytesRead } = await file.read(Buffer.alloc(stats.size), 0, stats.size, 0);
  const content = buffer.subarray(0, bytesRead);
  if (!isUtf8(content)) return leaveOut('is not UTF-8');
  found.files[path] = content.toString();
  found.bytes += bytesRead;
}

async function withOpen(
  location: string,
  path: string,
  flags: number,
  found: Found,
  read: (handle: FileHandle) => Promise<void>,
): Promise<void> {
  try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    const handle = await open(location, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK | flags);
    await read(handle).finally(() => handle.close());
  } catch (error) {
    if (!ITS_DOING.some((code) => hasCode(error, code))) throw error;
    found.leftOut.push(`${path} ${hasCode(error, 'ELOOP') ? 'is a symbolic link' : 'cannot be read'}`);
  }
}
