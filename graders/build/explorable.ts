import { machine } from 'node:os';
import { join } from 'node:path';
import { EvaluatorError } from '../../system/errors.js';
import type { Candidate } from '../candidate.js';
import { linkerFlags, programTracer, RUSTC_FLAGS } from '../explore/libfuzzer.js';
import { cargo, gradingFlags } from './cargo.js';
import { type Crate, type Executables, type Served, withHarness } from './crate-folder.js';
import { isError } from './diagnostics.js';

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
