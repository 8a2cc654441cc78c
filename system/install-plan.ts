import { rustPackages, withoutUnknownRuntimes } from './apt.js';
import type { Finding } from './finding.js';
import { findProgram } from './programs.js';
import { findRustup } from './rust.js';

/** Packages for apt, as root, then a shell command that installs Rust for this user. */
export type InstallPlan = { packages: string[]; rustCommand?: string };

const RUSTUP_INSTALLER =
  "curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path";

/** How to install what these findings lack, on this machine. */
export async function planInstall(findings: Finding[]): Promise<InstallPlan> {
  const installs = findings.flatMap((finding) => (finding.ok || !finding.install ? [] : [finding.install]));
  const rust = installs.includes('rust') ? await planRust() : { packages: [] };
  const packages = installs.flatMap((install) => (install === 'rust' ? rust.packages : install.packages));
  return { ...rust, packages: await withoutUnknownRuntimes([...new Set(packages)]) };
}

/** The plan as one line for this user's shell. Without apt there is none for packages. */
export function installLine({ packages, rustCommand }: InstallPlan, { update = true } = {}): string | undefined {
  if (packages.length === 0) return rustCommand;
  if (findProgram('apt-get') === undefined) return undefined;
  const install = `apt-get install -y --no-install-recommends --no-remove ${packages.join(' ')}`;
  const apt = asRoot(update ? ['apt-get update', install] : [install]);
  return rustCommand === undefined ? apt : `${apt} && ${rustCommand}`;
}

/** What to tell a user so that they can carry out the plan. Empty when there is nothing to install. */
export function installAdvice(plan: InstallPlan): string {
  const line = installLine(plan);
  if (line !== undefined) return `To install what is missing, run:\n  ${line}`;
  if (plan.packages.length === 0) return '';
  const rust = plan.rustCommand === undefined ? '' : `\nThen run:\n  ${plan.rustCommand}`;
  return `There is no apt-get here. Install your system's versions of: ${plan.packages.join(' ')}${rust}`;
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

async function planRust(): Promise<InstallPlan> {
  const rustup = findRustup();
  if (rustup !== undefined) {
    const command = findProgram('rustup') ? 'rustup' : `'${rustup.replaceAll("'", "'\\''")}'`;
    return { packages: [], rustCommand: `${command} toolchain install stable --profile minimal --no-self-update` };
  }
  const packages = await rustPackages();
  if (packages !== undefined) return { packages };
  return { packages: findProgram('curl') ? [] : ['curl', 'ca-certificates'], rustCommand: RUSTUP_INSTALLER };
}

function asRoot(commands: string[]): string {
  if (isRoot()) return commands.join(' && ');
  if (findProgram('sudo')) return commands.map((command) => `sudo ${command}`).join(' && ');
  return `su -c '${commands.join(' && ')}'`;
}
