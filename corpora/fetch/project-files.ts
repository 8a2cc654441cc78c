import { resolve } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { cachedFolder } from '../../system/cache.js';
import { EvaluatorError, InputError, messageOf } from '../../system/errors.js';
import { type Files, hashFiles, readFiles, scratchFolder, writeFiles } from '../../system/files.js';
import { readSavedFiles } from '../../system/saved-file.js';
import { indent, shellWord } from '../../system/text.js';
import { MANIFEST_FILE, manifestPath } from '../catalog.js';
import type { Manifest } from '../manifest.js';
import { plainSource } from '../plain-source.js';
import { downloadFromDebian } from './debian.js';
import { downloadFromGit } from './git.js';

/** The cache lacks the C, and it was not to be fetched. */
export class NotFetchedError extends InputError {}

type Options = { from?: string; isOffline?: boolean; onActivity?: (activity: string) => void };

/** A place that has the project. `download` fills an empty folder, and returns the project's root. */
type Origin = { label: string; download: (into: string) => Promise<string> };

export const MOST_FILES = 10_000;

/** The files that a manifest chooses: from its own folder, or pinned by hash and fetched into the cache. */
export async function projectFiles(folder: string, manifest: Manifest, options: Options): Promise<Files> {
  const { source, files, exclude } = manifest;
  if (!source) return chooseFiles(folder, folder, manifest);

  const entry = await cachedFolder('downloads', [source.sha256, files, exclude], async (entry) => {
    if (options.isOffline) throw new NotFetchedError(`The C of ${manifest.name} has not been fetched.`);
    await writeFiles(entry, await fetchPinned(folder, manifest, options));
  });
  return readFiles(entry, ['**']);
}

async function fetchPinned(folder: string, manifest: Manifest, { from, onActivity }: Options): Promise<Files> {
  const origins = originsOf(folder, manifest, from);
  const byHand = `If you have it in a folder, run: translate-eval corpus fetch ${shellWord(folder)} --from FOLDER`;
  if (origins.length === 0) {
    const path = manifestPath(folder);
    throw new InputError(`${path} does not say where its C is: "source" has neither "debian" nor "git".\n${byHand}`);
  }

  const failures: string[] = [];
  for (const { label, download } of origins) {
    onActivity?.(`fetching ${label}`);
    using scratch = scratchFolder();
    const root = await download(scratch.path).catch((error: unknown) => {
      failures.push(`${label}: ${messageOf(error)}`);
    });
    if (root) return checkHash(await chooseFiles(root, label, manifest), label, folder, manifest);
  }
  throw new EvaluatorError([`Could not fetch the C of ${manifest.name}.`, ...failures.map(indent), byHand].join('\n'));
}

function originsOf(folder: string, { source }: Manifest, from: string | undefined): Origin[] {
  if (from !== undefined) return [{ label: from, download: async () => resolve(from) }];
  const { debian, git } = source ?? {};
  const origins: Origin[] = [];
  if (debian) origins.push({ label: `Debian's ${debian}`, download: (into) => downloadFromDebian(debian, into) });
  if (git) origins.push({ label: `${git.url} at ${git.ref}`, download: (into) => downloadFromGit(git, folder, into) });
  return origins;
}

async function chooseFiles(root: string, label: string, { files, exclude }: Manifest): Promise<Files> {
  const chosen = await readSavedFiles(root, { patterns: files, ignore: exclude, most: MOST_FILES });
  if (Object.keys(chosen).length === 0) throw new InputError(`No file in ${label} matches ${files.join(', ')}.`);
  // A glob such as `*.h` may rightly match nothing, but a plain path was meant to be there.
  for (const path of files.filter((pattern) => !isDynamicPattern(pattern))) {
    const found = await glob(path, { cwd: root, expandDirectories: false });
    if (found.length === 0) throw new InputError(`${MANIFEST_FILE} lists "${path}", but ${label} has no such file.`);
  }
  return chosen;
}

function checkHash(files: Files, label: string, folder: string, { source }: Manifest): Files {
  const [found, pinned, manifest] = [hashFiles(files), source?.sha256, manifestPath(folder)];
  if (found === pinned) return files;
  // A checkout on Windows has other line breaks. Undoing that must give the very bytes that were pinned.
  const restored = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, plainSource(content)]));
  if (hashFiles(restored) === pinned) return restored;
  throw new InputError(
    pinned === undefined
      ? `${manifest} does not pin its source. If you trust ${label}, add under "source": sha256: ${found}`
      : `The files from ${label} have the sha256 hash ${found}, but ${manifest} pins ${pinned}. Nothing was kept.`,
  );
}
