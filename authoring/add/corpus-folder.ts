import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { escapePath } from 'tinyglobby';
import { Document, isCollection, isPair, visit } from 'yaml';
import { MANIFEST_FILE } from '../../corpora/catalog.js';
import { probeFile } from '../../corpora/corpus.js';
import { InputError, messageOf } from '../../system/errors.js';
import { type Files, hashFiles } from '../../system/files.js';
import type { Sources } from './sources/sources.js';

/** A corpus that is not on disk yet. */
export type Draft = {
  name: string;
  released: string;
  license?: string;
  sources: Sources;
  /** Where `sources.files` can be fetched. Without it they are copied into the corpus. */
  git?: { url: string; ref: string };
  probes: DraftProbe[];
  /** By their paths in the corpus: seeds, `probes/*.h`, `instruction.md`. */
  extras?: Files<string | Buffer>;
};

/** All but `name` and `code` goes into corpus.yaml. */
export type DraftProbe = {
  name: string;
  code: string;
  final: boolean;
  inputs: number;
  program?: boolean;
  stderr?: boolean;
};

const COPIED_INTO = 'c';

/** All the files of the corpus's folder. */
export function corpusFiles(draft: Draft): Files<string | Buffer> {
  const { sources, git, probes, extras } = draft;
  const under = (folder: string, files: Files): Files =>
    Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
  return {
    ...(git ? {} : under(COPIED_INTO, sources.files)),
    ...under('include', sources.generated),
    ...Object.fromEntries(probes.map(({ name, code }) => [probeFile(name), code])),
    ...extras,
    [MANIFEST_FILE]: manifestOf(draft),
  };
}

/** To be called before the work, so that none is wasted. */
export function requireFreeFolder(out: string): void {
  if (existsSync(out) && !(statSync(out).isDirectory() && readdirSync(out).length === 0)) {
    throw new InputError(`${out} exists and is not an empty folder. Give --out a new one.`);
  }
  let nearest = resolve(out);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(`${nearest}/.`, constants.W_OK);
  } catch {
    throw new InputError(`Cannot make ${out}: ${nearest} is not a folder that you may write to.`);
  }
}

/** Writes all of a corpus or none. It does not wait, so that no signal is handled halfway. */
export function writeCorpus(out: string, files: Files<string | Buffer>): void {
  requireFreeFolder(out);
  const made = mkdirSync(out, { recursive: true });
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(out, path)), { recursive: true });
      writeFileSync(join(out, path), content);
    }
  } catch (error) {
    for (const path of made ? [made] : readdirSync(out).map((name) => join(out, name)))
      rmSync(path, { recursive: true });
    throw new InputError(`Cannot write ${out}: ${messageOf(error)}`, { cause: error });
  }
}

/** The nearest name that corpus.yaml allows. */
export function corpusName(text: string): string {
  return text.replace(/[^\w.+-]+/g, '-').replace(/^\W+/, '') || 'project';
}

function manifestOf({ name, released, license, sources, git, probes }: Draft): string {
  const placed = (path: string): string => posix.join(git ? '.' : COPIED_INTO, path);
  const cflags = [
    ...sources.includeFolders.map((folder) => `-I${placed(folder)}`),
    ...sources.lateFolders.map((folder) => `-idirafter${placed(folder)}`),
    ...sources.forcedHeaders.map((header) => `-include${placed(header)}`),
    ...sources.cflags,
  ];
  const manifest = new Document({
    name,
    released,
    license,
    source: git && { git, sha256: hashFiles(sources.files) },
    files: git ? Object.keys(sources.files).map((path) => escapePath(path)) : [`${COPIED_INTO}/**`],
    cflags: cflags.length > 0 ? cflags : undefined,
    probes: Object.fromEntries(probes.map(({ name, code: _, ...settings }) => [name, settings])),
  });
  visit(manifest, (_, node) => {
    if (isCollection(node)) node.flow = node.items.every((item) => !isCollection(isPair(item) ? item.value : item));
  });
  return manifest.toString({ lineWidth: 120 });
}
