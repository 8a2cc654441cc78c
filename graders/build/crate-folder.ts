import { readFile, rm } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import type { Probe } from '../../corpora/corpus.js';
import { writeFiles } from '../../system/files.js';
import type { Toolchain } from '../../system/toolchain.js';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import type { Crates } from './crates.js';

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

export type Served = Pick<Probe, 'name' | 'program'>;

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

export async function writeCrate(crate: Crate, files: Candidate): Promise<void> {
  const manifest = MANIFEST + (hasProgram(crate, files) ? PROGRAM_TARGET : '') + (crate.crates?.table ?? '');
  await writeChanged(crate.folder, { 'Cargo.toml': manifest, [CRATE_ROOT]: '', [HARNESS_FILE]: '', ...files });
}

export function withHarness(candidate: Candidate, probes: Served[]): Candidate {
  const entries = probes.map(({ name, program }) => {
    const entry = program ? 'te_probe::launch' : `candidate::probes::r#${name}`;
    return `    ("${name}", ${entry} as te_probe::ProbeFn),\n`;
  });
  return { ...candidate, [HARNESS_FILE]: `fn main() { te_probe::serve(&[\n${entries.join('')}]) }\n` };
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

/** Cargo goes by modification times, so an untouched file spares a rebuild. */
async function writeChanged(folder: string, files: Candidate): Promise<void> {
  for (const path of await glob('src/**', { cwd: folder, dot: true }))
    if (!(path in files)) await rm(join(folder, path));
  for (const [path, content] of Object.entries(files)) {
    const present = await readFile(join(folder, path), 'utf8').catch(() => undefined);
    if (present !== content) await writeFiles(folder, { [path]: content });
  }
}
