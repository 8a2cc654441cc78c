import { readFile, rm } from 'node:fs/promises';
import { machine } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import type { Probe } from '../../corpora/corpus.js';
import { EvaluatorError } from '../../system/errors.js';
import { writeFiles } from '../../system/files.js';
import { type Job, runJob } from '../../system/sandbox.js';
import type { Toolchain } from '../../system/toolchain.js';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import { linkerFlags, programTracer, RUSTC_FLAGS } from '../explore/libfuzzer.js';
import type { Crates } from './crates.js';
import { type Diagnostic, isError, parseDiagnostics } from './diagnostics.js';
import { excessIn, warded } from './runtime.js';

/** A folder that the grader owns, in which cargo builds a candidate. */
export type Crate = {
  toolchain: Toolchain;
  runtime: string;
  folder: string;
  crates?: Crates;
  isReused?: boolean;
  /** Whether the task is a program. Otherwise a src/main.rs is no part of the candidate. */
  isProgram?: boolean;
};

/** `program` is there for a candidate that has one. */
export type Executables = { harness: string; program?: string };

type Served = Pick<Probe, 'name' | 'program'>;

export type CargoResult = { ok: boolean; diagnostics: Diagnostic[] };

export const HARNESS_FILE = 'harness.rs';

// Overflow checks stay on, because code that wraps only in release is wrong.
const MANIFEST = `[package]
name = "candidate"
edition = "2024"
autobins = false
build = false

[[bin]]
name = "harness"
path = "${HARNESS_FILE}"

[profile.release]
overflow-checks = true

[workspace]
`;

const PROGRAM_TARGET = `
[[bin]]
name = "program"
path = "${PROGRAM_ROOT}"
`;

/** Loading libraries would be half of what each run of a program costs. */
export const STATIC = ['-Ctarget-feature=+crt-static', '-Crelocation-model=static'];

const BUILD_LIMITS = { cpuSeconds: 600, memoryBytes: 12 * 1024 ** 3, fileBytes: 1024 ** 3 };

/** Builds the library, and a harness that serves these probes. Each probe has the harness's line `index + 2`. */
export function cargoBuild(crate: Crate, candidate: Candidate, probes: Served[]): Promise<CargoResult> {
  // A dependency's macros cannot be linked statically.
  const flags = [...gradingFlags(crate), ...(crate.isProgram && !crate.crates ? STATIC : [])];
  return cargo(crate, withHarness(candidate, probes), ['build'], flags);
}

/** Executables that libFuzzer can explore. The candidate has built already, so a failure is ours. */
export async function cargoBuildExplorable(crate: Crate, candidate: Candidate, probes: Served[]): Promise<Executables> {
  const { toolchain, runtime, folder } = crate;
  // Naming the target keeps these flags from the build scripts of dependencies.
  const target = `${machine()}-unknown-linux-gnu`;
  const linking = linkerFlags(toolchain, runtime).map((flag) => `-Clink-arg=${flag}`);
  const flags = [...gradingFlags(crate), ...RUSTC_FLAGS, ...linking, '--cap-lints=allow'];
  const build = async (name: string, ...ownFlags: string[]): Promise<string> => {
    const command = ['rustc', `--target=${target}`, `--bin=${name}`];
    const { ok, diagnostics } = await cargo(crate, withHarness(candidate, probes), command, flags, ownFlags);
    if (ok) return join(folder, 'target', target, 'release', name);
    throw new EvaluatorError(`Could not build the Rust for libFuzzer:\n${diagnostics.find(isError)?.rendered}`);
  };
  const harness = await build('harness');
  if (!probes.some(({ program }) => program)) return { harness };
  return { harness, program: await build('program', `-Clink-arg=${programTracer(runtime)}`) };
}

export function withHarness(candidate: Candidate, probes: Served[]): Candidate {
  const entries = probes.map(({ name, program }) => {
    const entry = program ? 'te_probe::launch' : `candidate::probes::r#${name}`;
    return `    ("${name}", ${entry} as te_probe::ProbeFn),\n`;
  });
  return { ...candidate, [HARNESS_FILE]: `fn main() { te_probe::serve(&[\n${entries.join('')}]) }\n` };
}

export function cargoCheck(crate: Crate, candidate: Candidate): Promise<CargoResult> {
  return cargo(crate, candidate, checkCommand(crate, candidate), gradingFlags(crate));
}

/** Checks the candidate as one that has never heard of te_probe. */
export function cargoCheckAlone(crate: Crate, candidate: Candidate): Promise<CargoResult> {
  return cargo(crate, candidate, checkCommand(crate, candidate), ['--cap-lints=allow']);
}

export function checkCommand(crate: Crate, candidate: Candidate): string[] {
  return ['check', '--lib', ...(hasProgram(crate, candidate) ? ['--bin=program'] : [])];
}

export function hasProgram({ isProgram = false }: Crate, candidate: Candidate): boolean {
  return isProgram && PROGRAM_ROOT in candidate;
}

export function executablesOf(crate: Crate, candidate: Candidate): Executables {
  const path = (name: string): string => join(crate.folder, 'target/release', name);
  return { harness: path('harness'), ...(hasProgram(crate, candidate) && { program: path('program') }) };
}

/** The files that went into an executable. One that no `mod` names is not among them. */
export async function compiledFiles({ folder }: Crate, executable: string): Promise<string[]> {
  const rule = await readFile(`${executable}.d`, 'utf8');
  const paths = rule
    .trim()
    .split(/(?<!\\) /)
    .slice(1);
  return paths.map((path) => relative(folder, resolve(folder, path.replaceAll('\\ ', ' '))));
}

/** `--force-warn` finds unsafe code under `allow` and inside macros, and unlike `--forbid` it breaks no build. */
export function gradingFlags({ runtime }: Crate): string[] {
  return [`--extern=te_probe=${runtime}/libte_probe.rlib`, `-Ldependency=${runtime}`, '--force-warn=unsafe_code'];
}

/** A compiler that dies without blaming any line may have been killed from outside, so it gets a second try. */
export async function cargo(
  crate: Crate,
  files: Candidate,
  command: string[],
  flags: string[],
  ownFlags: string[] = [],
): Promise<CargoResult> {
  await writeCrate(crate, files);
  const result = await runCargo(crate, command, flags, ownFlags);
  const isExplained = result.ok || result.diagnostics.some((each) => isError(each) && each.location);
  return isExplained ? result : runCargo(crate, command, flags, ownFlags);
}

export async function writeCrate(crate: Crate, files: Candidate): Promise<void> {
  const manifest = MANIFEST + (hasProgram(crate, files) ? PROGRAM_TARGET : '') + (crate.crates?.table ?? '');
  await writeChanged(crate.folder, { 'Cargo.toml': manifest, [CRATE_ROOT]: '', [HARNESS_FILE]: '', ...files });
}

/** `flags` are for all that is compiled, and `ownFlags` for the target of `cargo rustc` or `cargo test` alone. */
export function cargoJob(
  { toolchain, runtime, folder, crates, isReused }: Crate,
  command: string[],
  flags: string[],
  ownFlags: string[],
): Job {
  const vendor = crates ? [crates.vendor] : [];
  const sources = vendor.flatMap((path) => [
    '--config=source.crates-io.replace-with="vendor"',
    `--config=source.vendor.directory=${JSON.stringify(path)}`,
  ]);
  const job: Job = {
    command: [
      toolchain.cargo,
      ...command,
      ...sources,
      '--release',
      '--offline',
      '--quiet',
      '--message-format=json',
      ...(ownFlags.length > 0 ? ['--', ...ownFlags] : []),
    ],
    cwd: folder,
    env: {
      RUSTC: toolchain.rustc,
      CARGO_INCREMENTAL: isReused ? '1' : '0',
      CARGO_HOME: join(folder, 'cargo-home'),
      CARGO_ENCODED_RUSTFLAGS: [`-Clinker=${toolchain.clang}`, ...flags].join('\x1f'),
    },
    readable: [...vendor, ...toolchain.folders],
    writable: [folder],
    limits: BUILD_LIMITS,
  };
  return warded(job, runtime);
}

async function runCargo(crate: Crate, command: string[], flags: string[], ownFlags: string[]): Promise<CargoResult> {
  const { ok, stdout, stderr } = await runJob(crate.toolchain.sandbox, cargoJob(crate, command, flags, ownFlags));
  const diagnostics = parseDiagnostics(stdout);
  const unplaced = [stderr, ...diagnostics.filter(({ location }) => !location).map(({ rendered }) => rendered)].join(
    '\n',
  );
  const machineFault = MACHINE_FAULTS.exec(unplaced);
  if (!ok && machineFault) throw new EvaluatorError(`This machine failed the candidate's build: ${machineFault[0]}`);
  if (!ok && !diagnostics.some(isError)) diagnostics.push(compilerDied(stderr));
  return { ok, diagnostics };
}

const MACHINE_FAULTS =
  /No space left on device|Disk quota exceeded|Resource temporarily unavailable|Too many open files|Input\/output error/;

function compilerDied(stderr: string): Diagnostic {
  const cause = /memory allocation of \d+ bytes failed|SIG[A-Z]+[^)]*/.exec(stderr)?.[0] ?? stderr.slice(-1000);
  const excess = excessIn(stderr);
  const message = excess
    ? `the compiler was stopped for ${excess}`
    : `the compiler gave up, as it does when it runs out of time or memory: ${cause}`;
  return { level: 'error', code: undefined, message, rendered: `error: ${message}`, location: undefined };
}

/** Cargo goes by modification times, so an untouched file spares a rebuild. */
async function writeChanged(folder: string, files: Candidate): Promise<void> {
  for (const path of await glob('src/**', { cwd: folder, dot: true }))
    if (!(path in files)) await rm(join(folder, path));
  for (const [path, content] of Object.entries(files)) {
    const present = await readFile(join(folder, path), 'utf8').catch(() => undefined);
    if (present !== content) await writeFiles(folder, { [path]: content });
  }
}
