import { join } from 'node:path';
import { COVERAGE_FLAGS, clang, compileObjects, type Staged } from '../../corpora/compile.js';
import { probeFile } from '../../corpora/corpus.js';
import { cachedFolder } from '../../system/cache.js';
import { allInOrder } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { type Job, runJob } from '../../system/sandbox.js';
import { buildRuntime } from '../build/runtime.js';

/** The C is built four ways. `plain` gives the answers; the others only judge or measure it. */
export type Flavour = keyof typeof FLAVOURS;

/** For each flavour, a folder with one executable for each probe, named after it. */
export type Oracle = Record<Flavour, string>;

/** The undefined behaviour that leaves the C without an answer. The rest is harmless, and never excludes an input. */
const HARMFUL = 'shift-exponent,float-cast-overflow,integer-divide-by-zero';

const WRAP_ALLOCATOR = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc';

// The sanitizers get -O0, since the optimiser removes the very reads and shifts that they should report.
const FLAVOURS = {
  plain: ['-O2', WRAP_ALLOCATOR],
  address: ['-O0', `-fsanitize=address,${HARMFUL}`, '-fsanitize-recover=all'],
  memory: ['-O0', '-fsanitize=memory', '-fsanitize-recover=all'],
  coverage: ['-O1', WRAP_ALLOCATOR, ...COVERAGE_FLAGS],
};

export async function buildOracle(staged: Staged): Promise<Oracle> {
  const runtime = await buildRuntime(staged.toolchain, 'oracle');
  const flavours = Object.entries(FLAVOURS).map(async ([flavour, flags]) => [
    flavour,
    await buildFlavour(staged, runtime, flags),
  ]);
  return Object.fromEntries(await allInOrder(flavours)) as Oracle;
}

function buildFlavour(staged: Staged, runtime: string, flags: string[]): Promise<string> {
  const { corpus, toolchain, root } = staged;
  const probes = corpus.probes.map((probe) => probe.name);
  const key = [root, runtime, probes, corpus.cflags, flags, toolchain.versions.clang];
  return cachedFolder('oracles', key, async (out) => {
    using scratch = scratchFolder();
    const runOwn = async (...command: Job['command']): Promise<void> => {
      const readable = [root, runtime, ...toolchain.folders];
      const { ok, stderr } = await runJob(toolchain.sandbox, { command, readable, writable: [scratch.path] });
      if (!ok) throw new EvaluatorError(`${command[0]} failed while building the oracle:\n${stderr}`);
    };

    const units = corpus.files.filter(({ role, path }) => role === 'project' && path.endsWith('.c'));
    const paths = [...probes.map(probeFile), ...units.map(({ path }) => path)];
    const objects = await compileObjects(staged, paths, flags, scratch.path);
    // As an archive, so that a probe which includes a .c file takes that file's place.
    const [archive, shim] = [join(scratch.path, 'project.a'), join(scratch.path, 'shim.o')];
    await runOwn(toolchain.llvmAr, 'rcs', archive, ...objects.slice(probes.length));
    const shimFlags = flags.filter((flag) => !COVERAGE_FLAGS.includes(flag));
    await runOwn(toolchain.clang, '-c', join(runtime, 'c/shim.c'), `-I${root}/probes`, ...shimFlags, '-o', shim);

    const libraries = [archive, join(runtime, 'libte_probe.a'), '-lm', '-lpthread', '-ldl'];
    await allInOrder(
      probes.map((probe, index) => {
        const entry = `-Wl,--defsym=te_probe_entry=probe_${probe}`;
        const args = [objects[index] ?? '', shim, entry, ...libraries, '-Wl,--strip-debug', '-o', join(out, probe)];
        return clang(staged, { subject: `linking ${probe}`, args, flags, out, readable: [runtime, scratch.path] });
      }),
    );
  });
}
