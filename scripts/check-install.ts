// Packs the package and uses it as its users do: outside the checkout, read-only, under a path with spaces, and not as
// root. It installs from the registry, so it is a step of CI and no part of `npm test`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { scratchFolder } from '../system/files.js';
import { isRoot } from '../system/install-plan.js';
import { packageRoot } from '../system/paths.js';
import { findToolchain } from '../system/toolchain.js';
import { unprivilegedIn } from './nobody.js';

using scratch = scratchFolder();
chmodSync(scratch.path, 0o755);
const [prefix, home] = [join(scratch.path, 'in stalled'), join(scratch.path, 'a user')];
await install();
try {
  await tryAsUser();
} finally {
  await execa('chmod', ['-R', 'u+w', prefix]);
}
console.log(`The packed install works on Node ${process.versions.node}.`);

async function install(): Promise<void> {
  const npm = execa({ cwd: packageRoot, stderr: 'inherit', env: { npm_config_loglevel: 'error' } });
  await npm('npm', ['pack', '--pack-destination', scratch.path]);
  const [tarball = ''] = readdirSync(scratch.path);
  await npm('npm', ['install', '--global', '--prefix', prefix, join(scratch.path, tarball)]);
  await execa('chmod', ['-R', 'a+rX,a-w', prefix]);
}

async function tryAsUser(): Promise<void> {
  mkdirSync(home);
  for (const name of ['varint', 'right', 'wrong']) {
    cpSync(join(packageRoot, 'test/fixtures', name), join(home, name), { recursive: true });
  }
  const tools = await Promise.all([process.execPath, (await findToolchain()).rustc].map(shared));
  const env = { HOME: home, PATH: [join(prefix, 'bin'), ...tools, '/usr/bin', '/bin'].join(delimiter) };
  const asUser = execa({ ...unprivilegedIn(home), env, extendEnv: false });
  const json = async (...args: string[]): Promise<Record<string, unknown>> => {
    const { stdout, stderr } = await asUser('translate-eval', [...args, '--json'], { reject: false });
    return { stderr, ...JSON.parse(stdout) };
  };
  const expect = (result: Record<string, unknown>, field: string, wanted: RegExp): void =>
    assert.match(JSON.stringify(result[field] ?? null), wanted, JSON.stringify(result));

  expect(await json('grade', './varint', 'right'), 'verdict', /"solved"/);
  expect(await json('grade', './varint', 'wrong'), 'probes', /"kind":"mismatch"/);
  expect(await json('run', 'wringer', '--agent', 'replay', '--inputs', '500'), 'attempts', /"verdict":"solved"/);
  expect(await json('status'), 'attempts', /"corpus":"wringer"/);

  const server = asUser('translate-eval', ['serve', '--port', '0'], { stderr: 'inherit' });
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), server.then(() => [''])]);
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, /http\S+/.exec(line)?.[0]));
      assert.equal(response.status, 200, path);
      return await response.text();
    };
    await get(/\/assets\/[^"]+\.js/.exec(await get('/'))?.[0] ?? '/assets/');
    for (const path of ['/metrics', '/api/ranking', '/api/corpora/wringer'])
      assert.match(await get(path), /replay|wringer/);
  } finally {
    server.kill();
    await server;
  }
}

/** The folder of a program, or of a copy that another user can run if it lies in root's home. */
async function shared(program: string): Promise<string> {
  if (!isRoot() || !program.startsWith(`${homedir()}/`)) return dirname(program);
  const [from, to] = [dirname(dirname(program)), join(scratch.path, 'tools', program)];
  mkdirSync(to, { recursive: true });
  await execa('cp', ['-a', join(from, 'bin'), join(from, 'lib'), to]);
  return join(to, 'bin');
}
