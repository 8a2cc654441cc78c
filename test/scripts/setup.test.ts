import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../system/paths.js';
import { type FakeMachine, fakeMachine, realProgram } from '../system/fake-machine.js';

type Outcome = { exitCode?: number; stdout: string; stderr: string };

const SETUP = join(packageRoot, 'dist/scripts/setup.js');
const INSTALL = 'install -y --no-install-recommends --no-remove';

test('set-up is silent when nothing is missing', async () => {
  const machine = withApt(fakeMachine());
  expect(await node(machine, 0, [SETUP])).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  expect(aptCalls(machine)).toEqual([]);
});

test('root installs what is missing without asking, even after a failed update, and writes only to stderr', async () => {
  const machine = withApt(fakeMachine(['xz']), { updateStatus: 100 });
  const outcome = await node(machine, 0, [SETUP]);
  expect(outcome).toEqual({ exitCode: 0, stdout: '', stderr: expect.stringContaining('apt speaks') });
  expect(aptCalls(machine)).toEqual(['update', `${INSTALL} xz-utils`]);
});

test('an install that fails, or that mends nothing, ends in exit 3', async () => {
  const machine = fakeMachine(['xz']);
  expect(await node(machine, 0, [SETUP])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/did not mend this:\nxz is missing/),
  });
  machine.script('bin/apt-get', 'exit 100');
  expect(await node(machine, 0, [SETUP])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/Set-up failed/),
  });
});

test('a user without a terminal gets the line to run and exit 3, and nothing is installed', async () => {
  const machine = withApt(fakeMachine(['xz']));
  const { exitCode, stdout, stderr } = await node(machine, 1000, [SETUP]);
  expect({ exitCode, stdout }).toEqual({ exitCode: 3, stdout: '' });
  expect(stderr.split('\n').at(-1)).toBe(`  sudo apt-get update && sudo apt-get ${INSTALL} xz-utils`);
  expect(aptCalls(machine)).toEqual([]);
});

test.each([
  ['y', 0, ['update', `${INSTALL} xz-utils`]],
  ['', 3, []],
])('a user on a terminal is asked first, and the answer %j ends in exit %i', async (answer, exitCode, calls) => {
  const machine = withApt(fakeMachine(['xz']));
  const command = [process.execPath, ...asUser(1000), SETUP].map((word) => `'${word}'`).join(' ');
  const outcome = await execa(realProgram('script'), ['--quiet', '--return', '--command', command, '/dev/null'], {
    env: { ...machine.env, SHELL: '/bin/sh' },
    input: `${answer}\n`,
    reject: false,
  });
  expect(outcome.stdout).toContain('Run it now?');
  expect(outcome.exitCode).toBe(exitCode);
  expect(aptCalls(machine)).toEqual(calls);
});

test.each(['git', 'make', 'cmake'])('%s is demanded only for the tests', async (tool) => {
  const machine = fakeMachine([tool]);
  expect((await node(machine, 1000, [SETUP])).exitCode).toBe(0);
  expect((await node(machine, 1000, [SETUP, '--for-tests'])).exitCode).toBe(3);
});

test('a sandbox that cannot start does not stop set-up, so that --no-sandbox can be used', async () => {
  const machine = fakeMachine();
  machine.script('bin/bwrap', 'exit 1');
  expect((await node(machine, 1000, [SETUP])).exitCode).toBe(0);
});

describe('doctor', () => {
  const doctor = [join(packageRoot, 'dist/cli/main.js'), 'doctor'];

  test('passes without an optional tool', async () => {
    const { exitCode, stdout } = await node(fakeMachine(['git']), 0, doctor);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^ok +rust +rustc 1.90.0/m);
    expect(stdout).toMatch(/^optional +git +git is missing/m);
  });

  test('says how to add clippy to the Rust that grades', async () => {
    const machine = fakeMachine();
    machine.script('bin/rustup', '');
    rmSync(join(machine.root, '.rustup/toolchains/stable-host/bin/clippy-driver'));
    const { exitCode, stdout } = await node(machine, 0, doctor);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^optional +clippy .*rustup component add --toolchain stable-host clippy$/ms);
  });

  test('fails on what set-up would install', async () => {
    const { exitCode, stdout } = await node(fakeMachine(['xz']), 0, [...doctor, '--json']);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      ok: false,
      checks: expect.arrayContaining([expect.objectContaining({ name: 'xz', ok: false, problem: 'xz is missing.' })]),
      install: `apt-get update && apt-get ${INSTALL} xz-utils`,
    });
  });
});

/** Adds a sudo, and an apt-get that records its calls and can only "install" xz. */
function withApt(machine: FakeMachine, { updateStatus = 0 } = {}): FakeMachine {
  machine.script('bin/sudo', 'exec "$@"');
  machine.script(
    'bin/apt-get',
    `echo apt speaks; echo "$@" >> "$HOME/apt.log"
     if [ "$1" = update ]; then exit ${updateStatus}; fi
     ${realProgram('ln')} -s ${realProgram('xz')} "$HOME/bin/xz"`,
  );
  return machine;
}

function aptCalls({ root }: FakeMachine): string[] {
  const log = join(root, 'apt.log');
  return existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
}

/** Lets both sides be tested, whoever runs the tests. */
function asUser(id: number): string[] {
  return ['--import', `data:text/javascript,process.getuid=()=>${id}`];
}

async function node({ env }: FakeMachine, user: number, args: string[]): Promise<Outcome> {
  const options = { env, stdin: 'ignore', reject: false } as const;
  const { exitCode, stdout, stderr } = await execa(process.execPath, [...asUser(user), ...args], options);
  return { exitCode, stdout, stderr };
}
