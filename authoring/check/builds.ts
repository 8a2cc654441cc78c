import type { Staged } from '../../corpora/compile.js';
import { buildRuntime } from '../../graders/build/runtime.js';
import { buildFlavour, FLAVOURS, type Recipe } from '../../graders/oracle/build.js';
import { cachedFolder } from '../../system/cache.js';

/** Builds of the C that only a check needs. Each is a folder with one executable for each probe. */

export function buildUnoptimised(staged: Staged): Promise<string> {
  return build(staged, { flags: [...FLAVOURS.plain.flags, '-O0'] });
}

/** Its counters are mapped into the profile's file, so an input that crashes or hangs leaves them too. */
export function buildLastingCoverage(staged: Staged): Promise<string> {
  const { flags, instrument } = FLAVOURS.coverage;
  // The optimiser would keep a loop's counters in registers.
  return build(staged, {
    flags: [...flags, '-O0'],
    instrument: [...instrument, '-mllvm', '-runtime-counter-relocation'],
  });
}

async function build(staged: Staged, recipe: Recipe): Promise<string> {
  const { corpus, toolchain, root } = staged;
  const probes = corpus.probes.map(({ name }) => name);
  const key = [root, await buildRuntime(toolchain, 'oracle'), probes, corpus.cflags, recipe, toolchain.versions.clang];
  return cachedFolder('oracles', key, (out) => buildFlavour(staged, recipe, out));
}
