import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { EvaluatorError } from '../../system/errors.js';
import { scratchFolder, writeFiles } from '../../system/files.js';
import { runJob } from '../../system/sandbox.js';
import { sandboxAdvice } from '../../system/sandbox-trial.js';
import { findToolchain, type Toolchain } from '../../system/toolchain.js';
import { type FakeMachine, fakeMachine } from './fake-machine.js';

afterEach(() => {
  vi.unstubAllEnvs();
});

test('the tools that are found build and run C and Rust in the sandbox', async () => {
  const { clang, rustc, sandbox, folders, versions } = await findToolchain();
  using work = scratchFolder();
  await writeFiles(work.path, { 'c.c': 'int main(void) { return 0; }', 'r.rs': 'fn main() { print!("hello"); }' });
  const script = `"$0" -fsanitize=undefined -fprofile-instr-generate c.c -o c && ./c && "$1" --edition 2024 r.rs && ./r`;

  const result = await runJob(sandbox, {
    command: ['/bin/sh', '-c', script, clang, rustc],
    cwd: work.path,
    readable: folders,
    writable: [work.path],
  });

  expect(result).toEqual({ ok: true, stdout: 'hello', stderr: '' });
  expect(versions).toEqual({ clang: expect.stringContaining('clang'), rustc: expect.stringMatching(/^rustc \d/) });
});

describe('a missing tool', () => {
  test('is named with the others, above the one line that installs them all', async () => {
    const message = await failureOn(fakeMachine(['clang', 'bwrap']));
    expect(message).toMatch(/^clang is missing/);
    expect(message).toContain('bubblewrap (bwrap) is missing');
    expect(message.split('\n').at(-1)).toMatch(/apt-get install .* clang libclang-rt-dev llvm bubblewrap/);
  });

  test('comes with no apt line where there is no apt', async () => {
    const message = await failureOn(fakeMachine(['prlimit', 'apt-get']));
    expect(message).toContain("Install your system's versions of: util-linux");
  });

  test('does not stop grading when only fetching needs it', async () => {
    await expect(toolchainOf(fakeMachine(['git', 'xz', 'apt-get']))).resolves.toHaveProperty('clang');
  });

  test("is asked for in clang's own version, even if another is on PATH", async () => {
    const machine = fakeMachine(['clang']);
    const clang = machine.script('lib/llvm-17/bin/clang', `echo ${machine.root}`);
    symlinkSync(clang, join(machine.root, 'bin/clang'));
    machine.script('bin/llvm-cov', '');
    machine.script(`lib/linux/libclang_rt.asan-${process.arch === 'x64' ? 'x86_64' : 'aarch64'}.a`, '');

    const message = await failureOn(machine);
    expect(message).toContain('runtime libraries are missing (msan, ubsan_standalone, profile, fuzzer_no_main,');
    expect(message).toContain('llvm-cov is missing');
    expect(message).toContain('libclang-rt-17-dev llvm-17');
  });

  test('is not asked of apt when clang did not come from there', async () => {
    const machine = fakeMachine();
    machine.script('bin/clang', 'echo clang version 20');
    const message = await failureOn(machine);
    expect(message).toContain('Complete the installation of');
    expect(message).not.toContain('apt-get');
  });
});

describe('Rust', () => {
  test('is the newest release that rustup has, found without running rustup or its proxies', async () => {
    const machine = fakeMachine(['rust']);
    for (const name of ['rustup', 'rustc', 'cargo']) machine.script(`bin/${name}`, `: > ${machine.root}/downloaded`);
    await failureOn(machine);

    machine.rust('.rustup/toolchains/stable-host', '1.84.1');
    machine.rust('.rustup/toolchains/nightly-host', '1.102.0-nightly');
    machine.rust('.rustup/toolchains/1.90.0-host', '1.90.0');
    const newest = machine.rust('.rustup/toolchains/1.100.0-host', '1.100.0');

    expect((await toolchainOf(machine)).rustc).toBe(newest);
    expect(existsSync(join(machine.root, 'downloaded'))).toBe(false);
  });

  test('can be chosen with RUSTUP_TOOLCHAIN', async () => {
    const machine = fakeMachine();
    const chosen = machine.rust('.rustup/toolchains/1.85.0-host', '1.85.0');
    machine.env.RUSTUP_TOOLCHAIN = '1.85.0';
    expect((await toolchainOf(machine)).rustc).toBe(chosen);
  });

  test("is taken from the distribution's versioned name when plain rustc is too old", async () => {
    const machine = fakeMachine(['rust']);
    machine.rust('.', '1.75.0');
    const versioned = machine.rust('lib/rust-1.85', '1.85.1');
    symlinkSync(versioned, join(machine.root, 'bin/rustc-1.85'));
    expect((await toolchainOf(machine)).rustc).toBe(versioned);
  });

  test('that is installed in the home folder does not bring the home into the sandbox', async () => {
    const machine = fakeMachine(['rust']);
    machine.rust('.', '1.90.0');
    const { folders } = await toolchainOf(machine);
    expect(folders).toContain(join(machine.root, 'bin'));
    expect(folders).not.toContain(machine.root);
  });

  test('that is too old is updated by rustup, also when rustup is not on PATH', async () => {
    const machine = fakeMachine(['rust']);
    machine.rust('.rustup/toolchains/stable-host', '1.84.1');
    const rustup = machine.script('.cargo/bin/rustup', '');
    const message = await failureOn(machine);
    expect(message).toMatch(/Rust 1.85 or later is missing .* is 1.84.1/);
    expect(message).toContain(`'${rustup}' toolchain install stable`);
  });

  test.each([
    ['apt, where it offers one that is new enough', '1.85.0', 0, 'rustc-web cargo-web'],
    ["rustup's installer, where apt's are too old", '1.78.0', 0, 'sh.rustup.rs'],
    ["rustup's installer, where apt would remove another package", '1.85.0', 100, 'sh.rustup.rs'],
  ])('comes from %s', async (_, version, trialStatus, expected) => {
    const machine = fakeMachine(['rust']);
    const offer = (name: string, candidate: string): string =>
      `printf '${name}:\\n  Installed: (none)\\n  Candidate: ${candidate}+dfsg1-2\\n'`;
    machine.script('bin/apt-cache', `${offer('rustc', '1.63.0')}; ${offer('rustc-web', version)}`);
    machine.script('bin/apt-get', `exit ${trialStatus}`);
    expect(await failureOn(machine)).toContain(expected);
  });
});

describe('a sandbox that cannot start', () => {
  test("is reported in bubblewrap's words, and is not needed by who asks for none", async () => {
    const machine = fakeMachine();
    machine.script('bin/bwrap', 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1');
    expect(await failureOn(machine)).toMatch(/cannot start .*uid map: Permission denied.*--no-sandbox/);
    expect((await findToolchain({ sandbox: false })).sandbox.bwrap).toBeNull();
  });

  test.each([
    ['.dockerenv', '', 'seccomp=unconfined'],
    ['proc/sys/kernel/apparmor_restrict_unprivileged_userns', '1\n', 'AppArmor'],
    ['proc/sys/kernel/apparmor_restrict_unprivileged_userns', '0\n', 'chroot'],
    ['proc/sys/kernel/unprivileged_userns_clone', '0\n', 'unprivileged_userns_clone=1'],
    ['proc/sys/user/max_user_namespaces', '0\n', 'max_user_namespaces=15000'],
  ])('is explained by %s holding %j', async (path, content, advice) => {
    using root = scratchFolder();
    await writeFiles(root.path, { [path]: content });
    expect(sandboxAdvice('bwrap: Permission denied', root.path)).toContain(advice);
  });
});

function toolchainOf({ env }: FakeMachine): Promise<Toolchain> {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return findToolchain();
}

async function failureOn(machine: FakeMachine): Promise<string> {
  const error = await toolchainOf(machine).catch((error: unknown) => error);
  expect(error).toBeInstanceOf(EvaluatorError);
  return (error as EvaluatorError).message;
}
