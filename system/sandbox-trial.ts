import { existsSync, readFileSync } from 'node:fs';
import type { Finding } from './finding.js';
import { confine } from './sandbox.js';
import { startTethered } from './tether.js';

/** Runs an empty job as any other would be run: bubblewrap is often installed where it is not allowed to work. */
export async function trySandbox(sandbox: { prlimit: string; bwrap: string }): Promise<Finding> {
  const launch = { ...confine(sandbox, { command: ['/bin/true'] }), timeoutMs: 60_000 };
  const { ok, stderr, how } = await startTethered(launch).ended;
  if (ok) return { ok: true, path: sandbox.bwrap };

  const complaint = stderr.split('\n')[0] || how;
  const lastResort = 'Or pass --no-sandbox, which runs untrusted code with your own rights.';
  return { ok: false, problem: `bubblewrap cannot start (${complaint}). ${sandboxAdvice(complaint)} ${lastResort}` };
}

/** The likeliest cause and its cure, from bubblewrap's complaint and the settings of the system at `root`. */
export function sandboxAdvice(complaint: string, root: string = ''): string {
  const isSet = (name: string, value: string): boolean => {
    const path = `${root}/proc/sys/${name.replaceAll('.', '/')}`;
    return existsSync(path) && readFileSync(path, 'utf8').trim() === value;
  };

  // A container shows its host's settings, but its own restrictions come first.
  if (existsSync(`${root}/.dockerenv`) || existsSync(`${root}/run/.containerenv`)) {
    return 'This is a container, and it must allow namespaces: start it with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`, or with `--privileged`.';
  }
  if (isSet('kernel.apparmor_restrict_unprivileged_userns', '1')) {
    return 'AppArmor restricts user namespaces, as on Ubuntu 24.04: give bwrap a profile (see docs/setup.md), or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.';
  }
  if (isSet('kernel.unprivileged_userns_clone', '0')) {
    return 'User namespaces are turned off: run `sudo sysctl kernel.unprivileged_userns_clone=1`.';
  }
  if (isSet('user.max_user_namespaces', '0')) {
    return 'User namespaces are turned off: run `sudo sysctl user.max_user_namespaces=15000`.';
  }
  if (/mount proc/i.test(complaint)) return 'Parts of /proc are masked: run where they are not.';
  return 'It needs user namespaces, which a chroot or a seccomp filter forbids: run outside it.';
}
