import { existsSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { escapePath } from 'tinyglobby';
import { downloadFromGit } from '../../corpora/fetch/git.js';
import { runTool } from '../../corpora/fetch/run-tool.js';
import { InputError, messageOf } from '../../system/errors.js';
import { corpusName } from './corpus-folder.js';

/** A project on this machine. `only` is for a single file, and `commit` for a checkout. */
export type Origin = {
  folder: string;
  name: string;
  only?: string[];
  commit?: { url: string; ref: string; date: string };
};

/** Takes a folder, a C file, a build's file or a git URL. `scratch` is an empty folder for a checkout. */
export async function openOrigin(source: string, ref: string | undefined, scratch: string): Promise<Origin> {
  const isUrl = /^([a-z][a-z+]*:\/\/|\w[\w.-]*@[\w.-]+:)/i.test(source);
  if (!isUrl && !existsSync(source))
    throw new InputError(`There is no folder or file ${source}, and it is not a git URL.`);
  const path = resolve(source);
  const isBare = !isUrl && ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(path, name)));
  if (isUrl || isBare || ref !== undefined) return checkOut(isUrl ? source : path, ref ?? 'HEAD', scratch);
  if (statSync(path).isDirectory()) return { folder: path, name: corpusName(basename(path)) };

  const [folder, file] = [dirname(path), basename(path)];
  if (/\.[ch]$/.test(file)) return { folder, name: corpusName(file.slice(0, -2)), only: [escapePath(file), '*.h'] };
  if (!/^(compile_commands\.json|CMakeLists\.txt|(GNU)?makefile)$/i.test(file)) {
    throw new InputError(`${source} is not a C file. Give a project's folder, a .c or .h file, or a git URL.`);
  }
  const root = file.endsWith('.json') && /build|^out/i.test(basename(folder)) ? dirname(folder) : folder;
  return { folder: root, name: corpusName(basename(root)) };
}

/** The day of the commit, or else of the last change to one of these files. */
export function releaseDate({ folder, commit }: Origin, paths: string[]): string {
  const times = paths.flatMap((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.mtimeMs ?? []);
  return commit?.date ?? new Date(times.length > 0 ? Math.max(...times) : Date.now()).toISOString().slice(0, 10);
}

async function checkOut(url: string, ref: string, scratch: string): Promise<Origin> {
  if (!/^[^-]/.test(ref)) throw new InputError('--ref must be a tag, a branch or a commit.');
  const name = corpusName(basename(url.replace(/\/?\.git\/?$/, '')));
  const folder = join(scratch, name);
  await mkdir(folder);
  try {
    await downloadFromGit({ url, ref }, scratch, folder);
    const [commit = '', date = ''] = (
      await runTool('git', ['log', '-1', '--no-show-signature', '--format=%H %cs'], folder)
    )
      .trim()
      .split(' ');
    return { folder, name, commit: { url, ref: commit, date } };
  } catch (error) {
    throw new InputError(`Could not fetch ${ref} from ${url.replace(/\/\/[^/@]*@/, '//')}: ${messageOf(error)}`, {
      cause: error,
    });
  }
}
