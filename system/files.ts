import { mkdtempSync, readlinkSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { EvaluatorError, hasCode, InputError, messageOf } from './errors.js';
import { sha256 } from './hash.js';
import { identity, isDead } from './liveness.js';
import { namesIn } from './programs.js';

/** Contents by relative path. */
export type Files<Content = Buffer> = Readonly<Record<string, Content>>;

export async function readFiles(folder: string, patterns: string[], ignore: string[] = []): Promise<Files> {
  const paths = await glob(patterns, { cwd: folder, ignore, expandDirectories: false });
  const files: Record<string, Buffer> = {};
  for (const path of paths.sort()) files[path] = await readFile(join(folder, path));
  return files;
}

export async function writeFiles(folder: string, files: Files<string | Buffer>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** The SHA-256 of what `sha256sum` prints for these files, sorted bytewise by path. */
export function hashFiles(files: Files<string | Buffer>): string {
  const sorted = Object.entries(files).sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return sha256(sorted.map(([path, content]) => `${sha256(content)}  ${path}\n`).join(''));
}

export type Scratch = Disposable & { path: string };

const UNUSABLE = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EACCES: 'you may not write to it',
  EROFS: 'it is read-only',
};

/** Beside each folder, a link of this suffix names the process that made it. */
const OWNER = '.owner';

const swept = new Set<string>();
const scratchPaths = new Set<string>();
process.on('exit', () => scratchPaths.forEach(removeScratch));

/** A new folder that goes away when it is disposed of, or when the process exits, or else with the next process. */
export function scratchFolder(parent: string = tmpdir()): Scratch {
  if (!swept.has(parent)) removeAbandoned(parent);
  swept.add(parent);
  const path = newFolderIn(parent);
  scratchPaths.add(path);
  return { path, [Symbol.dispose]: () => removeScratch(path) };
}

function newFolderIn(parent: string): string {
  try {
    const path = realpathSync(mkdtempSync(join(parent, 'translate-eval-')));
    symlinkSync(identity().process, path + OWNER);
    return path;
  } catch (error) {
    const problem = `Cannot make a temporary folder in ${parent}`;
    const cause = Object.entries(UNUSABLE).find(([code]) => hasCode(error, code))?.[1];
    if (cause && parent === tmpdir()) throw new InputError(`${problem}: ${cause}. Set TMPDIR to a writable folder.`);
    throw new EvaluatorError(`${problem}: ${messageOf(error)}`, { cause: error });
  }
}

function removeScratch(path: string): void {
  scratchPaths.delete(path);
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  rmSync(path + OWNER, { force: true });
}

function removeAbandoned(parent: string): void {
  for (const name of namesIn(parent).filter((each) => /^translate-eval-\w{6}\.owner$/.test(each))) {
    const link = join(parent, name);
    try {
      if (isDead(readlinkSync(link), link, Infinity)) removeScratch(link.slice(0, -OWNER.length));
    } catch {
      // It is another user's, or another process was first.
    }
  }
}
