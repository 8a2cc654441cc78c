import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Corpus } from '../../corpora/corpus.js';
import { cacheFolder, homeFolder, packageRoot } from '../../system/paths.js';

/** Real paths, all hidden. The user may keep a script in a `veiled` folder, but nothing `sealed` is ever shown. */
export type PrivatePaths = { veiled: string[]; sealed: string[] };

export function privatePaths({ folder: corpus }: Pick<Corpus, 'folder'>): PrivatePaths {
  const translations = [
    ...['corpora/catalog', 'test', 'scripts/bench'].map((path) => join(packageRoot, path)),
    ...['reference', 'replay.jsonl'].map((path) => join(corpus, path)),
  ];
  const histories = real([packageRoot, corpus]).flatMap(gitFolders);
  return {
    // Scratch folders come and go in tmpdir, so they cannot be hidden one by one.
    veiled: real([packageRoot, corpus, tmpdir()]),
    sealed: real([homeFolder(), cacheFolder(), '/proc', ...translations, ...histories]),
  };
}

/** The sealed path that holds this one, if any does. */
export function sealOver(path: string, { sealed }: PrivatePaths): string | undefined {
  return sealed.find((each) => isWithin(realpathSync(path), each));
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

/** Of every repository that holds the folder. A worktree or a submodule keeps its history elsewhere. */
function gitFolders(folder: string): string[] {
  const above = folder === dirname(folder) ? [] : gitFolders(dirname(folder));
  const git = join(folder, '.git');
  if (!statSync(git, { throwIfNoEntry: false })?.isFile()) return [git, ...above];
  const own = pointedTo(git);
  const common = join(own, 'commondir');
  return [own, ...(existsSync(common) ? [pointedTo(common)] : []), ...above];
}

function pointedTo(file: string): string {
  return resolve(dirname(file), readFileSync(file, 'utf8').replace('gitdir:', '').trim());
}

function real(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
}
