import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { compileObjects, flagsOf, RENAME_MAIN, type Staged } from '../../corpora/compile.js';
import type { OnActivity } from '../../graders/grader.js';
import { unitsOf } from '../../graders/oracle/build.js';
import { allInOrder } from '../../system/collections.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { readFiles, scratchFolder } from '../../system/files.js';
import { askProgram, findProgram } from '../../system/programs.js';
import { type Job, runJob, runOwnJob } from '../../system/sandbox.js';
import { cut, indent } from '../../system/text.js';
import type { Unit } from './unit.js';

export type C2rust = { path: string; version: string };

const INSTALL = `  sudo apt-get install cmake llvm-dev libclang-dev && cargo install --locked c2rust@0.22.1`;
const LONGEST_COMPLAINT = 4000;

// An expression that c2rust cannot translate then panics if it is reached, and spares the rest of its function.
const OPTIONS = ['--emit-modules', '--disable-rustfmt', '--invalid-code=panic'];

export async function findC2rust(): Promise<C2rust> {
  const path = findProgram('c2rust');
  if (!path) throw new InputError(`--agent c2rust needs c2rust on the PATH. Install it with:\n${INSTALL}`);
  const [version, transpiler] = await Promise.all(
    [['--version'], ['transpile', '--version']].map((args) => askProgram(path, args)),
  );
  if (!version || !transpiler) throw new InputError(`${path} transpile does not run. Reinstall it with:\n${INSTALL}`);
  return { path: realpathSync(path), version: version.trim() };
}

/** Runs c2rust on each file by itself, since a panic over one would end the work on all. */
export async function transpile(
  c2rust: C2rust,
  staged: Staged,
  onActivity: OnActivity,
): Promise<{ units: Unit[]; complaints: string[] }> {
  const { corpus } = staged;
  const probes = corpus.probes.filter(({ program }) => !program);
  const paths = unitsOf({ ...corpus, probes });
  using scratch = scratchFolder();
  const objects = await compileObjects(staged, paths, ['-O0', RENAME_MAIN], scratch.path);

  const limit = pLimit(availableParallelism());
  const transpileUnit = async (path: string, index: number): Promise<Unit & { said: string }> => {
    const name = corpus.files.find((file) => file.path === path)?.name ?? path;
    onActivity(`transpiling ${name}`);
    const symbols = await symbolsOf(staged, objects[index] ?? '');
    return { name, probe: probes[index]?.name, symbols, ...(await runC2rust(c2rust, staged, path)) };
  };
  const units = await allInOrder(paths.map((path, index) => limit(transpileUnit, path, index)));

  const complaints = units.flatMap(({ name, said }) => (said ? `${name}:\n${indent(said)}` : []));
  if (units.every(({ rust }) => rust === '')) {
    throw new EvaluatorError(`${c2rust.path} transpiled no file at all. ${complaints[0] ?? ''}`.trim());
  }
  return { units, complaints };
}

async function runC2rust(c2rust: C2rust, staged: Staged, path: string): Promise<{ rust: string; said: string }> {
  const { corpus, toolchain, root } = staged;
  using out = scratchFolder();
  // c2rust makes the path absolute, which would show in __FILE__. It would wrap a `main` in code that needs UTF-8 arguments.
  const flags = [RENAME_MAIN, ...flagsOf(corpus), `-fmacro-prefix-map=${root}/=`, '-w', '-Qunused-arguments'];
  const { ok, stderr } = await runJob(toolchain.sandbox, {
    command: [c2rust.path, 'transpile', ...OPTIONS, `--output-dir=${out.path}`, `./${path}`, '--', ...flags],
    cwd: root,
    readable: [root, dirname(c2rust.path), ...toolchain.folders],
    writable: [out.path],
    limits: { cpuSeconds: 900 },
  });
  const [rust = ''] = ok ? Object.values(await readFiles(out.path, ['**/*.rs'])) : [];
  return { rust: rust.toString(), said: cut(stderr.replaceAll(`${root}/`, '').trim(), LONGEST_COMPLAINT) };
}

async function symbolsOf({ toolchain }: Staged, object: string): Promise<Unit['symbols']> {
  const job: Job = {
    command: [toolchain.llvmNm, '--defined-only', '--portability', '--quiet', object],
    readable: [object, ...toolchain.folders],
  };
  const listing = await runOwnJob(toolchain.sandbox, job, 'could not list the symbols of the C');
  // Each line is a name and a letter, which is a capital for an external symbol.
  return { external: listing.match(/^\S+(?= [A-Z] )/gm) ?? [], local: listing.match(/^\S+(?= [a-z] )/gm) ?? [] };
}
