import { dirname } from 'node:path';
import { privateName, type Staged } from '../../corpora/compile.js';
import { type Job, runOwnJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';
import { symbolsIn } from './nm.js';

const FAILURE = 'failed while building the oracle';

/** By their paths. They are large, and the same for every flavour and planted fault. */
const symbolsOfLibraries = new Map<string, Promise<string[]>>();

/**
 * A project may have a `poll` or a `clock` of its own, which would take the place of libc's in our runtime too, or a
 * `main` beside ours. So in the project's objects, such a symbol gets another name.
 * Those of `ours` that lie outside `folder` must never change.
 */
export async function keepNamesPrivate(
  { toolchain }: Staged,
  objects: string[],
  ours: string[],
  folder: string,
): Promise<void> {
  const shims = ours.filter((file) => dirname(file) === folder);
  const libraries = ours.filter((file) => !shims.includes(file));
  const needed = new Set([...(await symbolsIn(toolchain, shims)), ...(await librarySymbols(toolchain, libraries))]);
  const defined = new Set(await symbolsIn(toolchain, objects, '--defined-only'));
  const renames = [...defined]
    .filter((name) => /^[a-z]\w*$/i.test(name) && needed.has(name))
    .map((name) => `--redefine-sym=${name}=${privateName(name)}`);
  if (renames.length === 0) return;
  for (const object of objects) {
    const command: Job['command'] = [toolchain.llvmObjcopy, ...renames, object];
    await runOwnJob(toolchain.sandbox, { command, readable: toolchain.folders, writable: [folder] }, FAILURE);
  }
}

function librarySymbols(toolchain: Toolchain, libraries: string[]): Promise<string[]> {
  const key = libraries.join();
  const symbols = symbolsOfLibraries.get(key) ?? symbolsIn(toolchain, libraries);
  symbolsOfLibraries.set(key, symbols);
  // A failure may pass, and must not outlast its cause.
  symbols.catch(() => symbolsOfLibraries.delete(key));
  return symbols;
}
