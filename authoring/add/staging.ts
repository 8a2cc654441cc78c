import { flagsOf, type Staged, stage } from '../../corpora/compile.js';
import { type CFile, type Corpus, type LoadOptions, loadCorpus } from '../../corpora/corpus.js';
import { scratchFolder, writeFiles } from '../../system/files.js';
import { type Finished, runJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';
import { corpusFiles, type Draft, type DraftProbe } from './corpus-folder.js';

/** corpus.yaml must list one. */
const NO_PROBE: DraftProbe = { name: 'none', code: '', final: true, inputs: 1 };

/** Goes by way of a folder, so that the draft means just what it will once it is written. */
export async function loadDraft(draft: Draft, options?: LoadOptions): Promise<Corpus> {
  using scratch = scratchFolder();
  await writeFiles(
    scratch.path,
    corpusFiles({ ...draft, probes: draft.probes.length > 0 ? draft.probes : [NO_PROBE] }),
  );
  return await loadCorpus(scratch.path, options);
}

export async function stageDraft(draft: Draft, toolchain: Toolchain): Promise<Staged> {
  return stage(await loadDraft(draft), toolchain);
}

/** Prints a file as LLVM's text, with debug information. A header gets those that it most likely counts on. */
export function compileToIr(staged: Staged, { path }: CFile, flags: string[] = []): Promise<Finished> {
  const prelude = path.endsWith('.h') ? ['-include', 'stdint.h', '-include', 'stdio.h'] : [];
  return tryClang(staged, ['-w', '-g', '-S', '-emit-llvm', '-o', '-', ...flags, ...prelude, '-x', 'c', path]);
}

/** Runs clang with the corpus's flags. A failure is a result. */
export function tryClang(
  { corpus, toolchain, root }: Staged,
  args: string[],
  readable: string[] = [],
): Promise<Finished> {
  return runJob(toolchain.sandbox, {
    command: [toolchain.clang, ...args, ...flagsOf(corpus), '-Qunused-arguments'],
    cwd: root,
    readable: [root, ...toolchain.folders, ...readable],
    limits: { cpuSeconds: 300 },
  });
}

/** An error in a file that the code includes has no line. */
export type CompileError = { line: number | undefined; message: string };

/** What clang has against this code, were it a probe. */
export async function errorsIn(staged: Staged, code: string): Promise<CompileError[]> {
  using scratch = scratchFolder();
  await writeFiles(scratch.path, { 'probe.c': code });
  const file = `${scratch.path}/probe.c`;
  const args = ['-fsyntax-only', '-w', '-ferror-limit=0', '-fno-spell-checking', '-Iprobes', file];
  const { ok, stderr } = await tryClang(staged, args, [scratch.path]);
  const errors = [...stderr.matchAll(/^(.*?):(\d+):\d+: (?:fatal )?error: (.*)/gm)].map(
    ([, where, line, message = '']) => ({
      line: where === file ? Number(line) : undefined,
      message,
    }),
  );
  return ok || errors.length > 0 ? errors : [{ line: undefined, message: stderr.trim() }];
}
