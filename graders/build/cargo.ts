import { join } from 'node:path';
import { EvaluatorError } from '../../system/errors.js';
import { type Job, runJob } from '../../system/sandbox.js';
import type { Candidate } from '../candidate.js';
import { type Crate, hasProgram, type Served, withHarness, writeCrate } from './crate-folder.js';
import { type Diagnostic, isError, parseDiagnostics } from './diagnostics.js';
import { excessIn, warded } from './runtime.js';

export type CargoResult = { ok: boolean; diagnostics: Diagnostic[] };

/** Links statically. Loading libraries would be half of what each run of a program costs. */
export const STATIC = ['-Ctarget-feature=+crt-static', '-Crelocation-model=static'];

const BUILD_LIMITS = { cpuSeconds: 600, memoryBytes: 12 * 1024 ** 3, fileBytes: 1024 ** 3 };

/** Builds the library, and a harness that serves these probes. Each probe has the harness's line `index + 2`. */
export function cargoBuild(crate: Crate, candidate: Candidate, probes: Served[]): Promise<CargoResult> {
  // A dependency's macros cannot be linked statically.
  const flags = [...gradingFlags(crate), ...(crate.isProgram && !crate.crates ? STATIC : [])];
  return cargo(crate, withHarness(candidate, probes), ['build'], flags);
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

/** `flags` are for all that is compiled, and `ownFlags` for the target of `cargo rustc` or `cargo test` alone. */
export function cargoJob(
  { toolchain, runtime, folder, crates, isReused }: Crate,
  command: string[],
  flags: string[],
  ownFlags: string[],
): Job {
  const vendor = crates ? [crates.vendor] : [];
  const sources = vendor.flatMap((path) => [
    setting('source.crates-io.replace-with', 'vendor'),
    setting('source.vendor.directory', path),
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

/** A setting of cargo's, as a flag. */
export function setting(key: string, value: unknown): string {
  return `--config=${key}=${JSON.stringify(value)}`;
}
