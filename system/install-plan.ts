import { clippyPackages, rustPackages, withoutUnknownRuntimes } from './apt.js';
import type { Finding, Install } from './finding.js';
import { findProgram } from './programs.js';
import { findRustup } from './rust.js';

/** Packages for apt, as root, then a shell command that installs Rust for this user. */
export type InstallPlan = { packages: string[]; rustCommand?: string };

const RUSTUP_INSTALLER =
  "curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal -c clippy --no-modify-path";

/** How to install what these findings lack, on this machine. */
export async function planInstall(findings: Finding[]): Promise<InstallPlan> {
  const installs = findings.flatMap((finding) => (finding.ok || !finding.install ? [] : [finding.install]));
  const plans = await Promise.all(installs.map(planOne));
  const packages = new Set(plans.flatMap((plan) => plan.packages));
  return { ...plans.find((plan) => plan.rustCommand), packages: await withoutUnknownRuntimes([...packages]) };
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

async function planOne(install: Install): Promise<InstallPlan> {
  if (install === 'rust') return await planRust();
  return 'clippyFor' in install ? await planClippy(install.clippyFor) : install;
}

async function planRust(): Promise<InstallPlan> {
  const rustCommand = rustupLine('toolchain install stable --profile minimal -c clippy --no-self-update');
  if (rustCommand !== undefined) return { packages: [], rustCommand };
  const packages = await rustPackages();
  if (packages !== undefined) return { packages };
  return { packages: findProgram('curl') ? [] : ['curl', 'ca-certificates'], rustCommand: RUSTUP_INSTALLER };
}

async function planClippy(rustc: string): Promise<InstallPlan> {
  const toolchain = /\/toolchains\/([\w.-]+)\/bin\/rustc$/.exec(rustc)?.[1];
  if (toolchain === undefined) return { packages: await clippyPackages(rustc) };
  return { packages: [], rustCommand: rustupLine(`component add --toolchain ${toolchain} clippy`) };
}

function rustupLine(args: string): string | undefined {
  const rustup = findRustup();
  if (rustup === undefined) return undefined;
  return `${findProgram('rustup') ? 'rustup' : `'${rustup.replaceAll("'", "'\\''")}'`} ${args}`;
}

function asRoot(commands: string[]): string {
  if (isRoot()) return commands.join(' && ');
  if (findProgram('sudo')) return commands.map((command) => `sudo ${command}`).join(' && ');
  return `su -c '${commands.join(' && ')}'`;
}
