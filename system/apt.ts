import { existsSync, readFileSync } from 'node:fs';
import { askProgram } from './programs.js';
import { isNewEnough } from './rust.js';

/** For a machine whose package lists are still empty, as in a fresh container image. */
const RUSTC_BY_RELEASE: Record<string, string> = { bookworm: 'rustc-web', trixie: 'rustc' };

/** The distribution's rustc, cargo and clippy, if they are new enough and installing them removes nothing. */
export async function rustPackages(): Promise<string[] | undefined> {
  const withCargo = (rustc: string): string[] => [rustc, rustc.replace('rustc', 'cargo'), clippyOf(rustc)];
  const offers = await offeredVersions(['^rustc(-web|-[0-9.]+)?$']);
  if (offers.size === 0) {
    const rustc = RUSTC_BY_RELEASE[releaseName()];
    return rustc === undefined ? undefined : withCargo(rustc);
  }
  for (const rustc of [...offers.keys()].sort()) {
    if (!isNewEnough(offers.get(rustc) ?? '')) continue;
    const trial = await askProgram('apt-get', ['install', '--simulate', '--no-remove', ...withCargo(rustc)]);
    if (trial !== undefined) return withCargo(rustc);
  }
  return undefined;
}

/** The package with the clippy of this compiler, if a package brought that. */
export async function clippyPackages(rustc: string): Promise<string[]> {
  const owner = (await askProgram('dpkg-query', ['--search', rustc]))?.split(':')[0];
  return owner ? [clippyOf(owner)] : [];
}

function clippyOf(rustcPackage: string): string {
  return `${rustcPackage.replace('rustc', 'rust')}-clippy`;
}

/** Before Debian 12 and Ubuntu 23.04, clang's runtimes come with clang, and asking for their package is an error. */
export async function withoutUnknownRuntimes(packages: string[]): Promise<string[]> {
  const runtimes = packages.filter((name) => name.startsWith('libclang-rt'));
  if (runtimes.length === 0 || !packages.includes('clang')) return packages;
  const offers = await offeredVersions(['clang', ...runtimes]);
  return packages.filter((name) => !runtimes.includes(name) || offers.has(name) || !offers.has('clang'));
}

/** The version that apt would install, for each package that matches. */
async function offeredVersions(patterns: string[]): Promise<Map<string, string>> {
  const policy = (await askProgram('apt-cache', ['policy', ...patterns])) ?? '';
  const entries = policy.matchAll(/^(\S+):\n.*\n\s+Candidate: (\d\S*)/gm);
  return new Map([...entries].map(([, name = '', version = '']) => [name, version]));
}

function releaseName(): string {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return /^VERSION_CODENAME="?(\w+)/m.exec(release)?.[1] ?? '';
}
