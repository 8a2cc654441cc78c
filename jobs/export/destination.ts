import { lstatSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hasCode, InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';

/** Writes a new file, or into an empty folder, at this path. */
type Write<T> = (path: string) => T | Promise<T>;

const UNWRITABLE = {
  ENOTDIR: 'a part of that path is a file',
  EACCES: 'you may not write there',
  EROFS: 'it is read-only',
  ENAMETOOLONG: 'the name is too long',
};

/** The file gets its name only once it is whole, and never in another's place. */
export async function asNewFile<T>(out: string, write: Write<T>): Promise<T> {
  const taken = new InputError(`${out} exists already. Name a new file.`);
  if (isTaken(out)) throw taken;
  using scratch = scratchIn(dirname(resolve(out)), out);
  const draft = join(scratch.path, 'draft');
  const result = await write(draft);
  try {
    // A rename would replace a file that has come meanwhile.
    writeFileSync(resolve(out), '', { flag: 'wx' });
  } catch (error) {
    throw hasCode(error, 'EEXIST') ? taken : error;
  }
  renameSync(draft, resolve(out));
  return result;
}

/** The same for a folder. An empty one is filled and not replaced, since it may be a mount, a link or where a shell is. */
export async function asNewFolder<T>(out: string, write: Write<T>): Promise<T> {
  const requireFree = (ours?: string): void => {
    if (!isTaken(out)) return;
    const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder && readdirSync(out).every((name) => ours !== undefined && name.startsWith(ours))) return;
    throw new InputError(`${out} is not an empty folder. Name a new one.`);
  };
  requireFree();
  using scratch = scratchIn(isTaken(out) ? resolve(out) : dirname(resolve(out)), out);
  const draft = join(scratch.path, 'draft');
  mkdirSync(draft);
  const result = await write(draft);
  // Nothing from here on waits, so no signal is handled half way.
  requireFree(basename(scratch.path));
  if (!isTaken(out)) renameSync(draft, resolve(out));
  else for (const name of readdirSync(draft)) renameSync(join(draft, name), join(out, name));
  return result;
}

/** A link that leads nowhere takes its name too. */
function isTaken(out: string): boolean {
  try {
    return Boolean(lstatSync(resolve(out)));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return false;
    throw explained(error, out);
  }
}

/** Near the export's place, since a rename cannot cross file systems. */
function scratchIn(folder: string, out: string): ReturnType<typeof scratchFolder> {
  try {
    mkdirSync(folder, { recursive: true });
    return scratchFolder(folder);
  } catch (error) {
    throw explained((error as Error).cause ?? error, out);
  }
}

function explained(error: unknown, out: string): unknown {
  const cause = Object.entries(UNWRITABLE).find(([code]) => hasCode(error, code))?.[1];
  return cause ? new InputError(`Cannot write ${out}: ${cause}. Name another place.`) : error;
}
