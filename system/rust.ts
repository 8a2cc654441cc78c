import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Finding } from './finding.js';
import { askProgram, findProgram, isExecutable, namesIn, pathFolders } from './programs.js';

/** The first release with edition 2024. */
const MINIMUM_RUST = '1.85';

/** The real rustc of the first installation that is new enough. Its cargo lies beside it. */
export async function findRust(): Promise<Finding> {
  const flaws: string[] = [];
  for await (const rustc of compilers()) {
    const version = await askProgram(rustc, ['--version']);
    if (!version) flaws.push(`${rustc} does not run`);
    else if (!isNewEnough(version)) flaws.push(`${rustc} is ${version.split(' ')[1]}`);
    else if (!isExecutable(join(dirname(rustc), 'cargo'))) flaws.push(`${rustc} has no cargo beside it`);
    else return { ok: true, path: realpathSync(rustc), version };
  }
  const found = flaws.length > 0 ? ` (${[...new Set(flaws)].join('; ')})` : '';
  return { ok: false, problem: `Rust ${MINIMUM_RUST} or later is missing${found}.`, install: 'rust' };
}

/** Only the one beside the compiler will do, since it reads that compiler's libraries. */
export function clippyBeside(rustc: string): string {
  return join(dirname(rustc), 'clippy-driver');
}

export async function findClippy(): Promise<Finding> {
  const rust = await findRust();
  const problem = 'clippy is missing, so its findings are not counted.';
  // Installing Rust brings it along.
  if (!rust.ok) return { ok: false, problem };
  const path = clippyBeside(rust.path);
  return isExecutable(path) ? { ok: true, path } : { ok: false, problem, install: { clippyFor: rust.path } };
}

/** Whether the first version number in this text, from rustc or from apt, is at least `least`. */
export function isNewEnough(text: string, least: string = MINIMUM_RUST): boolean {
  const version = /\d+\.\d+/.exec(text)?.[0];
  return version !== undefined && newestFirst(version, least) <= 0;
}

export function findRustup(): string | undefined {
  const cargoHome = process.env.CARGO_HOME || join(homedir(), '.cargo');
  return findProgram('rustup', [...pathFolders(), join(cargoHome, 'bin')]);
}

/**
 * Every rustc, best first. rustup's folder is read and its proxies are never run, since they download the toolchain
 * that they lack. Nightly comes last, because it accepts code that a release does not.
 */
async function* compilers(): AsyncGenerator<string> {
  const toolchains = join(process.env.RUSTUP_HOME || join(homedir(), '.rustup'), 'toolchains');
  const rustcOf = (name: string): string => join(toolchains, name, 'bin', 'rustc');
  const names = namesIn(toolchains).sort(newestFirst);
  const chosen = process.env.RUSTUP_TOOLCHAIN;
  const preferred = new Set([
    ...names.filter((name) => chosen && (name === chosen || name.startsWith(`${chosen}-`))),
    ...names.filter((name) => name.startsWith('stable')),
    ...names.filter((name) => /^\d/.test(name)),
  ]);

  yield* [...preferred].map(rustcOf);
  for (const rustc of compilersOnPath()) {
    const sysroot = await askProgram(rustc, ['--print', 'sysroot']);
    yield sysroot ? join(sysroot, 'bin', 'rustc') : rustc;
  }
  yield* names.filter((name) => !preferred.has(name)).map(rustcOf);
}

/** Ubuntu's newer compilers have names such as rustc-1.85. */
function compilersOnPath(): string[] {
  const paths = pathFolders().flatMap((folder) =>
    namesIn(folder)
      .filter((name) => /^rustc(-[\d.]+)?$/.test(name))
      .sort(newestFirst)
      .map((name) => join(folder, name)),
  );
  return paths.filter((path) => isExecutable(path) && !isProxy(path));
}

function isProxy(rustc: string): boolean {
  return [rustc, realpathSync(rustc)].some((path) => path.endsWith('/rustc') && existsSync(join(path, '../rustup')));
}

function newestFirst(a: string, b: string): number {
  return b.localeCompare(a, 'en', { numeric: true });
}
