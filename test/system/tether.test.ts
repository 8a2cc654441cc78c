import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { packageRoot } from '../../system/paths.js';
import { NOT_FOUND, startTethered } from '../../system/tether.js';
import { findToolchain } from '../../system/toolchain.js';
import { descendantsOf, isRunning } from '../support/processes.js';

const { sandbox } = await findToolchain();
const gone = (pids) => vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 60_000 });

test.each([
  ['in the sandbox', sandbox],
  ['without it', { ...sandbox, bwrap: null }],
])('%s, no job outlives a parent that is killed, however early', async (_, confinement) => {
  const script = `
    import { runJob } from '${packageRoot}/dist/system/sandbox.js';
    setInterval(() => runJob(${JSON.stringify(confinement)}, { command: ['sh', '-c', 'sleep 999 & sleep 999'] }), 2);
    setTimeout(() => console.log('started'), 30);`;
  const parent = execa(process.execPath, ['--input-type=module', '-e', script], { reject: false });
  await new Promise((resolve) => parent.stdout.once('data', resolve));
  await sleep(20);
  parent.kill('SIGSTOP');
  const family = descendantsOf(parent.pid);
  parent.kill('SIGKILL');
  expect(family.length).toBeGreaterThan(2);
  await gone(family);
});

test('what a program leaves running ends with it', async () => {
  const { stdout, ok } = await startTethered({ file: 'sh', args: ['-c', 'sleep 999 & echo $!'] }).ended;
  expect(ok).toBe(true);
  await gone([Number(stdout)]);
});

test('it says how a program ended', async () => {
  const run = (file, ...args) => startTethered({ file, args }).ended;
  expect(await run('sh', '-c', 'exit 3')).toMatchObject({ ok: false, how: 'exit code 3' });
  expect(await run('sh', '-c', 'kill -s SEGV $$')).toMatchObject({ ok: false, how: 'SIGSEGV' });
  expect(await run('no-such-program')).toMatchObject({ exitCode: NOT_FOUND });
});
