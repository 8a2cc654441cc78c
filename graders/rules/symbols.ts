import { existsSync, realpathSync } from 'node:fs';
import { compileObjects, type Staged } from '../../corpora/compile.js';
import { cachedValue } from '../../system/cache.js';
import { scratchFolder } from '../../system/files.js';
import { type Job, runOwnJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';
import { unitsOf } from '../oracle/build.js';
import { symbolsIn } from '../oracle/nm.js';

/** What the C and its probes define, what they need from elsewhere, and what the C library has to offer. */
export type Symbols = Record<'defined' | 'needed' | 'libc', Set<string>>;

/** Before glibc 2.34, threads and `dlopen` were in libraries of their own. */
const LIBC = ['libc.so.6', 'libm.so.6', 'libpthread.so.0', 'libdl.so.2', 'librt.so.1', 'libc_nonshared.a'];

/** From the C's objects, so that neither a comment, a macro nor a branch that is not compiled can mislead. */
export async function symbolsOf(staged: Staged): Promise<Symbols> {
  const { corpus, toolchain, root } = staged;
  const units = unitsOf(corpus);
  const { defined, needed } = await cachedValue(
    'symbols',
    [root, units, corpus.cflags, toolchain.versions.clang],
    async () => {
      using scratch = scratchFolder();
      const objects = await compileObjects(staged, units, ['-O0'], scratch.path);
      const defined = await symbolsIn(toolchain, objects, '--defined-only');
      const undefinedOnes = await symbolsIn(toolchain, objects, '--undefined-only');
      return { defined, needed: undefinedOnes.filter((name) => !defined.includes(name)) };
    },
  );
  const libc = await cachedValue('symbols', [LIBC, toolchain.versions.clang], () => libcSymbols(toolchain));
  return { defined: new Set(defined), needed: new Set(needed), libc: new Set(libc) };
}

async function libcSymbols(toolchain: Toolchain): Promise<string[]> {
  const names: string[] = [];
  for (const library of LIBC) {
    const job: Job = { command: [toolchain.clang, `-print-file-name=${library}`], readable: toolchain.folders };
    const path = (await runOwnJob(toolchain.sandbox, job, 'could not find the C library')).trim();
    if (path === library || !existsSync(path)) continue;
    const table = library.endsWith('.a') ? [] : ['--dynamic'];
    names.push(...(await symbolsIn(toolchain, [realpathSync(path)], '--defined-only', ...table)));
  }
  return names;
}
