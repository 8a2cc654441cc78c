import { findClang, findClangRuntimes, findLlvmTool } from './clang.js';
import type { Finding } from './finding.js';
import { findPostgres } from './postgres.js';
import { findProgram } from './programs.js';
import { findClippy, findRust } from './rust.js';
import { trySandbox } from './sandbox-trial.js';

/** What cannot be done without a tool. An `optional` one changes no verdict, such as one way to fetch a corpus. */
export type Need = 'grading' | 'sandbox' | 'fetching' | 'optional' | 'testing';

export const NEEDS_OF_USERS: Need[] = ['grading', 'sandbox', 'fetching', 'optional'];

type Requirement = { need: Need; find: () => Finding | Promise<Finding> };

/** All that the evaluator needs of the machine. Grading, `doctor` and set-up read this one list. */
const REQUIREMENTS = {
  clang: { need: 'grading', find: findClang },
  'clang-runtimes': { need: 'grading', find: findClangRuntimes },
  'llvm-ar': { need: 'grading', find: () => findLlvmTool('llvm-ar') },
  'llvm-cov': { need: 'grading', find: () => findLlvmTool('llvm-cov') },
  'llvm-nm': { need: 'grading', find: () => findLlvmTool('llvm-nm') },
  'llvm-objcopy': { need: 'grading', find: () => findLlvmTool('llvm-objcopy') },
  'llvm-profdata': { need: 'grading', find: () => findLlvmTool('llvm-profdata') },
  rust: { need: 'grading', find: findRust },
  // rustc links with the cc on the sandbox's PATH, not the user's.
  cc: { need: 'grading', find: () => program('cc', ['gcc', 'libc6-dev'], ['/usr/bin', '/bin']) },
  prlimit: { need: 'grading', find: () => program('prlimit', ['util-linux']) },
  bubblewrap: { need: 'sandbox', find: findBubblewrap },
  tar: { need: 'fetching', find: () => program('tar', ['tar']) },
  gzip: { need: 'fetching', find: () => program('gzip', ['gzip']) },
  xz: { need: 'fetching', find: () => program('xz', ['xz-utils']) },
  bzip2: { need: 'fetching', find: () => program('bzip2', ['bzip2']) },
  clippy: { need: 'optional', find: findClippy },
  git: { need: 'optional', find: () => program('git', ['git', 'ca-certificates']) },
  make: { need: 'optional', find: () => program('make', ['make']) },
  cmake: { need: 'optional', find: () => program('cmake', ['cmake']) },
  'apt-get': { need: 'optional', find: () => program('apt-get', []) },
  postgresql: { need: 'testing', find: findPostgres },
  chromium: { need: 'testing', find: () => program('chromium', ['chromium']) },
} satisfies Record<string, Requirement>;

export type RequirementName = keyof typeof REQUIREMENTS;

export type Check = { name: RequirementName; need: Need } & Finding;

/** Looks for all the tools with these needs at once, and changes nothing. */
export function checkRequirements(needs: Need[] = NEEDS_OF_USERS): Promise<Check[]> {
  const requirements = Object.entries(REQUIREMENTS) as [RequirementName, Requirement][];
  return Promise.all(
    requirements
      .filter(([, { need }]) => needs.includes(need))
      .map(async ([name, { need, find }]) => ({ name, need, ...(await find()) })),
  );
}

async function findBubblewrap(): Promise<Finding> {
  const bwrap = findProgram('bwrap');
  const prlimit = findProgram('prlimit');
  if (bwrap === undefined) {
    return { ok: false, problem: 'bubblewrap (bwrap) is missing.', install: { packages: ['bubblewrap'] } };
  }
  // The trial needs prlimit, whose own check reports its absence.
  return prlimit === undefined ? { ok: true, path: bwrap } : trySandbox({ prlimit, bwrap });
}

function program(name: string, packages: string[], folders?: string[]): Finding {
  const path = findProgram(name, folders);
  if (path !== undefined) return { ok: true, path };
  return { ok: false, problem: `${name} is missing.`, install: packages.length > 0 ? { packages } : undefined };
}
