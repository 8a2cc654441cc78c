import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { cachedFolder } from '../system/cache.js';
import { allInOrder } from '../system/collections.js';
import { InputError } from '../system/errors.js';
import { hashFiles, writeFiles } from '../system/files.js';
import { packageRoot } from '../system/paths.js';
import { runJob } from '../system/sandbox.js';
import { cut, indent } from '../system/text.js';
import type { Toolchain } from '../system/toolchain.js';
import { byPath, type Corpus, isProgram } from './corpus.js';

/** A corpus laid out on disk for clang. */
export type Staged = { corpus: Corpus; toolchain: Toolchain; root: string };

/** These define what C leaves open, and make it mean the same on x86-64 and Arm. */
const SEMANTICS = ['-fwrapv', '-fno-strict-aliasing', '-fsigned-char', '-ffp-contract=off'];

/** What the project's `main` is called, since the executable's is the probe runtime's. */
export const PROJECT_MAIN: string = privateName('main');

/** This also makes it one more function, which is spared clang's rules for `main` and returns no 0 at its end. */
export const RENAME_MAIN: string = `-Dmain=${PROJECT_MAIN}`;

export const COVERAGE_FLAGS = ['-fprofile-instr-generate', '-fcoverage-mapping'];

const oneForEachCore = pLimit(availableParallelism());

export async function stage(corpus: Corpus, toolchain: Toolchain): Promise<Staged> {
  const header = readFileSync(join(packageRoot, 'corpora', 'te_probe.h'));
  const files = { ...byPath(corpus.files), 'probes/te_probe.h': header };
  return { corpus, toolchain, root: await cachedFolder('staged', hashFiles(files), (root) => writeFiles(root, files)) };
}

/** Compiles each of the corpus's C files into the folder `out`, and returns the objects in the same order. */
export function compileObjects(staged: Staged, paths: string[], flags: string[], out: string): Promise<string[]> {
  const isLibrary = staged.corpus.probes.length > 0 && !isProgram(staged.corpus);
  return allInOrder(
    paths.map(async (path, index) => {
      const object = join(out, `${index}.o`);
      const args = ['-c', path, ...(isLibrary ? [RENAME_MAIN] : []), '-o', object];
      await clang(staged, { subject: path, args, flags, out });
      return object;
    }),
  );
}

/** The name that a symbol of the project gets where the runtime has one too. */
export function privateName(symbol: string): string {
  return `te_project_${symbol}`;
}

/** How the corpus's C is read, from the staged folder. */
export function flagsOf({ files, cflags }: Corpus): string[] {
  const folders = new Set([...files.map((file) => dirname(file.path)), 'include']);
  return [...[...folders].map((folder) => `-I${folder}`), ...cflags, ...SEMANTICS];
}

type ClangCall = { subject: string; args: string[]; flags: string[]; out: string; readable?: string[] };

/** Runs clang with the corpus's flags after `args`, where libraries must stand, and `flags` after those. */
export async function clang(staged: Staged, { subject, args, flags, out, readable = [] }: ClangCall): Promise<void> {
  const { corpus, toolchain, root } = staged;
  const { ok, stderr } = await oneForEachCore(() =>
    runJob(toolchain.sandbox, {
      command: [toolchain.clang, ...args, ...flagsOf(corpus), ...flags, '-w', '-Qunused-arguments'],
      cwd: root,
      readable: [root, ...toolchain.folders, ...readable],
      writable: [out],
      limits: { cpuSeconds: 900 },
    }),
  );
  if (!ok) throw new InputError(`The C of ${corpus.name} does not build (${subject}):\n${indent(cut(stderr, 2000))}`);
}
