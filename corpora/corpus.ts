import { join, posix } from 'node:path';
import { InputError } from '../system/errors.js';
import { type Files, hashFiles } from '../system/files.js';
import { hashOf } from '../system/hash.js';
import { unknownName } from '../system/nearest.js';
import { findSavedFile, MIB, readSavedFile, readSavedFiles } from '../system/saved-file.js';
import { decodeSource } from '../system/text.js';
import { corpusFolder, manifestPath } from './catalog.js';
import { MOST_FILES, projectFiles } from './fetch/project-files.js';
import { type Difficulty, type Manifest, readManifest } from './manifest.js';
import { plainSource, withPlainSources } from './plain-source.js';
import type { Variant } from './variant.js';
import { hashOfWorkload, loadWorkloads, type Workload } from './workloads.js';

export type Probe = {
  name: string;
  final: boolean;
  inputs: number;
  /** Set where it tests the project's `main`, and so has no Rust side. */
  program?: { stderr: boolean };
};

export type CFile = {
  /** Where the compiler finds it, which keeps the project's own layout. */
  path: string;
  /** What people and agents call it: `deflate.c`, or `probes/compress.c`. */
  name: string;
  role: 'project' | 'probe';
  /** C has no byte-order mark here, and `\n` between its lines. */
  content: Buffer;
  /** The bytes on disk, where they differ. A workload that names the file takes these. */
  saved?: Buffer;
};

/** A sample value for the draw of that name, or else for the probe's first bytes or text draw. */
export type Seed = { path: string; probe: string; draw: string | undefined; content: Uint8Array };

/** One C project with its probes, whole and in memory. */
export type Corpus = {
  name: string;
  /** When this version of the C became public, as YYYY-MM-DD. */
  released: string;
  difficulty?: Difficulty;
  variant?: Variant;
  /** Empty for one that was uploaded. */
  folder: string;
  files: CFile[];
  cflags: string[];
  waive: string[];
  probes: Probe[];
  seeds: Seed[];
  workloads?: Workload[];
  /** What its author tells the agent about the task. */
  instruction?: string;
  /** The version of the corpus: the hash of all that can change the task or a grade. */
  hash: string;
};

export const INSTRUCTION_FILE = 'instruction.md';

const MOST_SEEDS = 100_000;

export type LoadOptions = {
  /** A folder that holds the pinned C, to use in place of a download. */
  from?: string;
  /** Throws `NotFetchedError` in place of a download. */
  isOffline?: boolean;
  onActivity?: (activity: string) => void;
};

/** Loads a catalog name or a folder, fetching the C if the cache lacks it. */
export async function loadCorpus(nameOrPath: string, options: LoadOptions = {}): Promise<Corpus> {
  const folder = corpusFolder(nameOrPath);
  const manifest = await readManifest(manifestPath(folder));
  const probes = Object.entries(manifest.probes).map(
    ([name, { program, stderr, ...settings }]): Probe => ({
      name,
      ...settings,
      ...(program && { program: { stderr } }),
    }),
  );
  const probeFiles = await readProbeFiles(folder, probes);
  const project = await projectFiles(folder, manifest, options);
  const includes = await readSavedFiles(folder, { patterns: ['include/**'], most: MOST_FILES });
  const files = madePlain(layOut(manifest, project, includes, probeFiles));
  const seedFiles = await readSeedFiles(folder);
  const notes = readNotes(folder);
  const instruction = decodeSource(notes[INSTRUCTION_FILE] ?? Buffer.alloc(0)).trim();
  const { name, released, difficulty, variant, cflags, waive } = manifest;
  const workloads = loadWorkloads(folder, manifest.workloads ?? {}, files);
  const contents = hashFiles({ ...byPath(files), ...seedFiles, ...notes });
  return {
    name,
    released,
    ...(difficulty && { difficulty }),
    ...(variant && { variant }),
    folder,
    files,
    cflags,
    waive,
    probes,
    seeds: Object.entries(seedFiles).map(([path, content]) => seedAt(path, content, probes)),
    workloads,
    ...(instruction && { instruction }),
    hash: hashOf([contents, cflags, waive, probes, workloads.map(hashOfWorkload)]),
  };
}

export function findProbes({ name: corpus, probes }: Corpus, names: string[]): Probe[] {
  const known = probes.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`${corpus} has no probe ${unknownName(unknown, known)}`);
  return probes.filter(({ name }) => names.includes(name));
}

export function isProgram({ probes }: Pick<Corpus, 'probes'>): boolean {
  return probes.some(({ program }) => program);
}

export function probeFile(probe: string): string {
  return `probes/${probe}.c`;
}

export function byPath(files: CFile[]): Files {
  return Object.fromEntries(files.map((file) => [file.path, file.content]));
}

async function readProbeFiles(folder: string, probes: Probe[]): Promise<Files> {
  const patterns = ['probes/**/*.h', ...probes.map((probe) => probeFile(probe.name))];
  const files = await readSavedFiles(folder, { patterns, most: MOST_FILES });
  const absent = probes.find((probe) => !(probeFile(probe.name) in files));
  if (absent) {
    const path = join(folder, probeFile(absent.name));
    throw new InputError(`${manifestPath(folder)} lists the probe "${absent.name}", but there is no ${path}.`);
  }
  return files;
}

async function readSeedFiles(folder: string): Promise<Files> {
  const seeds = findSavedFile(folder, 'seeds');
  const files = seeds ? await readSavedFiles(seeds, { patterns: ['**'], most: MOST_SEEDS }) : {};
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`seeds/${path}`, content]));
}

function readNotes(folder: string): Files {
  const path = findSavedFile(folder, INSTRUCTION_FILE);
  return path ? { [INSTRUCTION_FILE]: plainSource(readSavedFile(path, MIB)) } : {};
}

function madePlain(files: CFile[]): CFile[] {
  const plain = withPlainSources(byPath(files));
  return files.map((file) => {
    const content = plain[file.path] ?? file.content;
    return content.equals(file.content) ? file : { ...file, content, saved: file.content };
  });
}

function seedAt(path: string, content: Buffer, probes: Probe[]): Seed {
  const [, probe = '', ...rest] = path.split('/');
  if (rest.length === 0 || !probes.some(({ name }) => name === probe)) {
    throw new InputError(`${path} belongs to no probe. Seeds go in seeds/PROBE/, or in seeds/PROBE/DRAW/.`);
  }
  return { path, probe, draw: rest.slice(0, -1).join('/') || undefined, content };
}

function layOut(manifest: Manifest, project: Files, includes: Files, probes: Files): CFile[] {
  const own = Object.entries(project)
    .map(([path, content]) => ({ path: path.replace(/^(\.\.\/)+/, ''), content }))
    .filter(({ path }) => !(path in probes) && (manifest.source || !path.startsWith('probes/')));
  const base = commonFolder(own.map(({ path }) => path));
  const nameOf = (path: string): string => (path.startsWith(base) ? path.slice(base.length) : path);
  const others = (files: Files, role: CFile['role']): CFile[] =>
    Object.entries(files).map(([path, content]) => ({ path, name: path, role, content }));
  return [
    ...own
      .filter(({ path }) => !(path in includes))
      .map(({ path, content }): CFile => ({ path, name: nameOf(path), role: 'project', content })),
    ...others(includes, 'project'),
    ...others(probes, 'probe'),
  ];
}

/** With its trailing slash, or empty. */
function commonFolder(paths: string[]): string {
  let folder = posix.dirname(paths[0] ?? '.');
  while (folder !== '.' && !paths.every((path) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  return folder === '.' ? '' : `${folder}/`;
}
