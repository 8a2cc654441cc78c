import { join } from 'node:path';
import { COVERAGE_FLAGS, clang, compileObjects, PROJECT_MAIN, type Staged } from '../../corpora/compile.js';
import { type Corpus, probeFile } from '../../corpora/corpus.js';
import { cachedFolder } from '../../system/cache.js';
import { allInOrder } from '../../system/collections.js';
import { scratchFolder } from '../../system/files.js';
import { type Job, runOwnJob } from '../../system/sandbox.js';
import { buildRuntime } from '../build/runtime.js';
import { CLANG_FLAGS, exploringObjects, linkerFlags, programTracer } from '../explore/libfuzzer.js';
import { keepNamesPrivate } from './private-names.js';
import { hasVoidMain } from './void-main.js';

/** The C is built five ways. `plain` gives the answers; the others only judge, measure or explore it. */
export type Flavour = keyof typeof FLAVOURS;

/** For each flavour, a folder with one executable for each probe, named after it. */
export type Oracle = Record<Flavour, string>;

/** `flags` are for our shim too, and `instrument` is for the project and its probes alone. */
export type Recipe = { flags: string[]; instrument?: string[]; isExplorable?: boolean };

/** The undefined behaviour that leaves the C without an answer. The rest is harmless, and never excludes an input. */
const HARMFUL = 'shift-exponent,float-cast-overflow,integer-divide-by-zero,array-bounds';

const WRAP_ALLOCATOR = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc';

// The sanitizers get -O0, since the optimiser removes the very reads and shifts that they should report.
export const FLAVOURS = {
  plain: { flags: ['-O2', WRAP_ALLOCATOR] },
  address: { flags: ['-O0', `-fsanitize=address,${HARMFUL}`, '-fsanitize-recover=all'] },
  memory: { flags: ['-O0', '-fsanitize=memory', '-fsanitize-recover=all'] },
  coverage: { flags: ['-O1', WRAP_ALLOCATOR, COVERAGE_FLAGS[0] ?? ''], instrument: COVERAGE_FLAGS },
  exploring: { flags: ['-O2', WRAP_ALLOCATOR], instrument: CLANG_FLAGS, isExplorable: true },
} satisfies Record<string, Recipe>;

export async function buildOracle(staged: Staged): Promise<Oracle> {
  // Once, before the flavours all ask for it.
  await buildRuntime(staged.toolchain, 'oracle');
  const flavours = Object.entries(FLAVOURS).map(async ([flavour, recipe]) => [
    flavour,
    await cachedFlavour(staged, recipe),
  ]);
  return Object.fromEntries(await allInOrder(flavours)) as Oracle;
}

/** The folder with one executable for each probe. */
export async function cachedFlavour(staged: Staged, recipe: Recipe): Promise<string> {
  const { corpus, toolchain, root } = staged;
  const probes = corpus.probes.map(({ name, program }) => [name, program]);
  const key = [root, await buildRuntime(toolchain, 'oracle'), probes, corpus.cflags, recipe, toolchain.versions.clang];
  return await cachedFolder('oracles', key, (out) => buildFlavour(staged, recipe, out));
}

/** Makes one executable for each probe, in the folder `out`. */
export async function buildFlavour(staged: Staged, recipe: Recipe, out: string): Promise<void> {
  using scratch = scratchFolder();
  const flags = [...recipe.flags, ...(recipe.instrument ?? [])];
  const objects = await compileObjects(staged, unitsOf(staged.corpus), flags, scratch.path);
  await linkFlavour(staged, recipe, { objects, folder: scratch.path }, out);
}

/** The paths of the files to compile: each probe's, and then the project's. */
export function unitsOf({ probes, files }: Corpus): string[] {
  const units = files.filter(({ role, path }) => role === 'project' && path.endsWith('.c'));
  return [...probes.map(({ name }) => probeFile(name)), ...units.map(({ path }) => path)];
}

/** The objects are those of `unitsOf`, in its order. Linking may change them, and adds to their folder. */
export async function linkFlavour(
  staged: Staged,
  { flags, isExplorable }: Recipe,
  { objects, folder }: { objects: string[]; folder: string },
  out: string,
): Promise<void> {
  const { corpus, toolchain, root } = staged;
  const runtime = await buildRuntime(toolchain, 'oracle');
  const { probes } = corpus;
  const runOwn = async (...command: Job['command']): Promise<void> => {
    const job = { command, cwd: folder, readable: [root, runtime, ...toolchain.folders], writable: [folder] };
    await runOwnJob(toolchain.sandbox, job, 'failed while building the oracle');
  };

  const aboutMain = `-DMAIN_IS_VOID=${Number(await hasVoidMain(staged, folder))}`;
  await runOwn(toolchain.clang, '-c', join(runtime, 'c/shim.c'), `-I${root}/probes`, aboutMain, ...flags);
  const ours = [join(folder, 'shim.o'), join(runtime, 'libte_probe.a')];
  await keepNamesPrivate(
    staged,
    objects,
    [...ours, ...exploringObjects(runtime), programTracer(runtime), ...Object.values(toolchain.libFuzzer)],
    folder,
  );
  // As an archive, so that a probe which includes a .c file takes that file's place.
  const archive = join(folder, 'project.a');
  await runOwn(toolchain.llvmAr, 'rcs', archive, ...objects.slice(probes.length));

  const libraries = [...(isExplorable ? linkerFlags(toolchain, runtime) : []), '-lm', '-lpthread', '-ldl'];
  await allInOrder(
    probes.map(({ name: probe, program }, index) => {
      const entry = `-Wl,--defsym=te_probe_entry=probe_${probe}`;
      const main = `-Wl,--undefined=${PROJECT_MAIN},--defsym=te_program_entry=${PROJECT_MAIN}`;
      const args = [
        objects[index] ?? '',
        entry,
        ...(program ? [main, ...(isExplorable ? [programTracer(runtime)] : [])] : []),
        archive,
        ...ours,
        ...libraries,
        '-Wl,--strip-debug',
        '-o',
        join(out, probe),
      ];
      return clang(staged, { subject: `linking ${probe}`, args, flags, out, readable: [runtime, folder] });
    }),
  );
}
