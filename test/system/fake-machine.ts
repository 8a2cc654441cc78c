import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../system/files.js';
import { findProgram } from '../../system/programs.js';

export type FakeMachine = {
  root: string;
  env: Record<string, string>;
  /** Writes a shell script at a path under `root`. Those in bin/ are on PATH. */
  script: (path: string, body: string) => string;
  /** Writes a rustc, a cargo and a clippy into the bin/ of a folder under `root`. */
  rust: (folder: string, version: string) => string;
};

const REAL_PROGRAMS = ['clang', 'prlimit', 'bwrap', 'tar', 'gzip', 'xz', 'bzip2', 'git', 'make', 'cmake'];

/** A PATH and a home with the real tools but `without`, a pretended Rust, and an apt that cannot install. */
export function fakeMachine(without: string[] = []): FakeMachine {
  const scratch = scratchFolder();
  onTestFinished(() => scratch[Symbol.dispose]());
  const root = scratch.path;
  chmodSync(root, 0o755);

  const script = (path: string, body: string): string => {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    // Writing through a link would overwrite the real program.
    rmSync(file, { force: true });
    writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return file;
  };
  const rust = (folder: string, version: string): string => {
    script(`${folder}/bin/cargo`, '');
    script(`${folder}/bin/clippy-driver`, '');
    const answer = `if [ "$1" = --version ]; then echo "rustc ${version} (0)"; else echo "${join(root, folder)}"; fi`;
    return script(`${folder}/bin/rustc`, answer);
  };

  mkdirSync(join(root, 'bin'));
  for (const name of REAL_PROGRAMS.filter((name) => !without.includes(name))) {
    symlinkSync(realProgram(name), join(root, 'bin', name));
  }
  if (!without.includes('apt-get')) script('bin/apt-get', '');
  if (!without.includes('rust')) rust('.rustup/toolchains/stable-host', '1.90.0');
  const env = { PATH: join(root, 'bin'), HOME: root, RUSTUP_HOME: '', CARGO_HOME: '', RUSTUP_TOOLCHAIN: '' };
  return { root, env, script, rust };
}

export function realProgram(name: string): string {
  const path = findProgram(name);
  if (path === undefined) throw new Error(`The tests need ${name}.`);
  return path;
}
