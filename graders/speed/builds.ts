import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { clang, compileObjects, type Staged } from '../../corpora/compile.js';
import type { Probe } from '../../corpora/corpus.js';
import { cachedFolder } from '../../system/cache.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { runOwnJob } from '../../system/sandbox.js';
import { cargo, gradingFlags, STATIC, setting } from '../build/cargo.js';
import { type Crate, executablesOf, withHarness } from '../build/crate-folder.js';
import { isError } from '../build/diagnostics.js';
import type { Candidate } from '../candidate.js';
import { narrowTo } from '../narrow.js';
import { cachedFlavour, FLAVOURS, unitsOf } from '../oracle/build.js';
import { hasVoidMain } from '../oracle/void-main.js';

/** What serves a probe on one side, and the program that it runs for a program probe. */
type Contestant = (probe: Probe) => { candidate: string; program?: string };

export type Contestants = { c: Contestant; rust: Contestant };

/** As cargo's release profile, which has no link-time optimisation either. */
const OPTIMISED = '-O3';

/** Both sides of these probes, as their users would build them: no checks, and nothing that measures or explores. */
export async function buildContestants(
  staged: Staged,
  crate: Crate,
  candidate: Candidate,
  probes: Probe[],
): Promise<Contestants> {
  const ofLibrary = probes.filter(({ program }) => !program);
  const recipe = { flags: [...FLAVOURS.plain.flags, OPTIMISED] };

  const library = ofLibrary.length > 0 ? await cachedFlavour(narrowTo(staged, ofLibrary), recipe) : '';
  const c = ofLibrary.length < probes.length ? await buildProgram(staged) : undefined;

  const build = async (name: string, ownFlags: string[] = []): Promise<void> => {
    const command = ['rustc', `--bin=${name}`, setting('profile.release.overflow-checks', false)];
    const flags = [...gradingFlags(crate), '--cap-lints=allow'];
    const { ok, diagnostics } = await cargo(crate, withHarness(candidate, probes), command, flags, ownFlags);
    if (!ok) throw new EvaluatorError(`the plain build fails: ${diagnostics.find(isError)?.message}`);
  };
  await build('harness');
  if (c) await build('program', c.isStatic ? STATIC : []);

  // The one harness starts either side's program in the same way.
  const { harness, program } = executablesOf(crate, candidate);
  return {
    c: (probe) => (probe.program ? { candidate: harness, program: c?.path } : { candidate: join(library, probe.name) }),
    rust: (probe) => ({ candidate: harness, ...(probe.program && { program }) }),
  };
}

/** Static if its libraries allow, since loading them could be most of a short run. */
async function buildProgram(staged: Staged): Promise<{ path: string; isStatic: boolean }> {
  const { corpus, toolchain, root } = staged;
  const build = async (isStatic: boolean): Promise<{ path: string; isStatic: boolean }> => {
    const flags = [OPTIMISED, ...(isStatic ? ['-static'] : [])];
    const key = [root, 'program', corpus.cflags, flags, toolchain.versions.clang];
    const folder = await cachedFolder('oracles', key, (out) => linkProgram(staged, flags, out));
    return { path: join(folder, 'program'), isStatic };
  };
  return await build(true).catch((error: unknown) => {
    if (error instanceof InputError) return build(false);
    throw error;
  });
}

const RETURNING_ZERO = `void __real_main(int, char **, char **);
int __wrap_main(int argc, char **argv, char **variables) { __real_main(argc, argv, variables); return 0; }
`;

async function linkProgram(staged: Staged, flags: string[], out: string): Promise<void> {
  const { corpus, toolchain } = staged;
  using scratch = scratchFolder();
  const folder = scratch.path;
  const objects = await compileObjects(staged, unitsOf({ ...corpus, probes: [] }), flags, folder);
  // As in the oracle, a file that nothing refers to is left out.
  const [archive, wrapper] = [join(folder, 'project.a'), join(folder, 'wrapper.c')];
  await runOwnJob(
    toolchain.sandbox,
    { command: [toolchain.llvmAr, 'rcs', archive, ...objects], readable: toolchain.folders, writable: [folder] },
    'failed while building the program',
  );
  await writeFile(wrapper, RETURNING_ZERO);
  const wrapping = (await hasVoidMain(staged, folder)) ? [wrapper, '-Wl,--wrap=main'] : [];
  const args = [...wrapping, archive, '-lm', '-lpthread', '-ldl', '-o', join(out, 'program')];
  await clang(staged, { subject: 'linking the program', args, flags, out, readable: [folder] });
}
