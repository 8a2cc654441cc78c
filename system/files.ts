import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { EvaluatorError, hasCode, InputError, messageOf } from './errors.js';
import { sha256 } from './hash.js';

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

const scratchPaths = new Set<string>();
process.on('exit', () => scratchPaths.forEach(removeScratch));

/** A new folder that goes away when it is disposed of, or when the process exits. */
export function scratchFolder(parent: string = tmpdir()): Scratch {
  const path = newFolderIn(parent);
  scratchPaths.add(path);
  return { path, [Symbol.dispose]: () => removeScratch(path) };
}

function newFolderIn(parent: string): string {
  try {
    return realpathSync(mkdtempSync(join(parent, 'translate-eval-')));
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
}
