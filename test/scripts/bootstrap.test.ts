import { cpSync, existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { writeFiles } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
import { type FakeMachine, fakeMachine, realProgram } from '../system/fake-machine.js';

type Outcome = { exitCode?: number; stdout: string; stderr: string; calls: string[] };

const NPM_CI = expect.stringMatching(/^npm ci --include=dev /);

/** Its sources are plain JavaScript, so copying them is compiling them. */
const COMPILER = `
  const fs = require('node:fs');
  fs.appendFileSync('calls.log', 'tsc\\n');
  console.log('tsc speaks');
  for (const name of ['cli/main', 'cli/npm-start', 'scripts/bundle', 'scripts/setup']) fs.cpSync(name + '.ts', 'dist/' + name + '.js');
  if (fs.existsSync('cli/broken.ts')) process.exit(2);`;

test('a fresh clone is installed and built once, on stderr, and the next start is silent', async () => {
  const clone = await freshClone();
  expect(await bootstrap(clone)).toMatchObject({ exitCode: 0, stdout: '', calls: [NPM_CI, 'tsc'] });
  expect(statSync(join(clone.root, 'dist/cli/main.js')).mode & 0o111).toBe(0o111);

  utimesSync(join(clone.root, 'cli/main.ts'), new Date(), new Date(Date.now() + 60_000));
  expect(await bootstrap(clone)).toEqual({ exitCode: 0, stdout: '', stderr: '', calls: [] });
});

test('a changed source or a lost output is built again, without installing', async () => {
  const clone = await freshClone();
  await bootstrap(clone);
  await writeFiles(clone.root, { 'cli/main.ts': '// changed' });
  expect((await bootstrap(clone)).calls).toEqual(['tsc']);
  rmSync(join(clone.root, 'dist/scripts/setup.js'));
  expect((await bootstrap(clone)).calls).toEqual(['tsc']);
});

test('a changed lock file or a lost package is installed again', async () => {
  const clone = await freshClone();
  await bootstrap(clone);
  await writeFiles(clone.root, { 'package-lock.json': lockFile('2.0.0') });
  expect((await bootstrap(clone)).calls).toEqual([NPM_CI, 'tsc']);
  rmSync(join(clone.root, 'node_modules/typescript'), { recursive: true });
  expect((await bootstrap(clone)).calls).toEqual([NPM_CI]);
});

test('a failed build ends in exit 3, and is not taken for a finished one', async () => {
  const clone = await freshClone();
  await writeFiles(clone.root, { 'cli/broken.ts': '' });
  expect(await bootstrap(clone)).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('failed') });
  expect(await bootstrap(clone)).toMatchObject({ exitCode: 3, calls: ['tsc'] });
});

test('a Node that is too old is refused before anything is installed', async () => {
  const clone = await freshClone();
  await writeFiles(clone.root, { 'package.json': '{ "type": "module", "engines": { "node": ">=100.1" } }' });
  expect(await bootstrap(clone)).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('100.1'), calls: [] });
});

test("npm start passes on the arguments, and gives back only the CLI's output and exit code", async () => {
  const clone = await freshClone();
  await bootstrap(clone);
  const start = () =>
    execa(realProgram('npm'), ['start', '--', 'grade', 'a b', '--json'], {
      cwd: clone.root,
      env: { PATH: process.env.PATH, HOME: clone.root, npm_config_update_notifier: 'false' },
      extendEnv: false,
      reject: false,
    });
  expect(await start()).toMatchObject({ exitCode: 2, stdout: '["grade","a b","--json"]', stderr: '' });

  await writeFiles(clone.root, { 'scripts/setup.ts': 'console.log("set-up speaks"); process.exit(3);' });
  expect(await start()).toMatchObject({ exitCode: 3, stdout: '' });
});

/** The real bootstrap, scripts and npm settings around a tiny project, with an npm that installs from a folder. */
async function freshClone(): Promise<FakeMachine> {
  const clone = fakeMachine();
  for (const path of ['package.json', '.npmrc', 'scripts/bootstrap.js']) {
    cpSync(join(packageRoot, path), join(clone.root, path));
  }
  await writeFiles(clone.root, {
    'package-lock.json': lockFile('1.0.0'),
    'tsconfig.json': '{ "include": ["cli", "scripts"] }',
    'cli/main.ts': '',
    'cli/npm-start.ts': 'console.log(JSON.stringify(process.argv.slice(2))); process.exitCode = 2;',
    'scripts/bundle.ts': '',
    'scripts/setup.ts': '',
    'packages/typescript/package.json': '{}',
    'packages/typescript/bin/tsc': COMPILER,
  });
  const cp = realProgram('cp');
  clone.script(
    'bin/npm',
    `echo npm speaks; echo npm "$@" >> calls.log
     ${cp} -rT packages node_modules && ${cp} package-lock.json node_modules/.package-lock.json`,
  );
  return clone;
}

function lockFile(version: string): string {
  return JSON.stringify({ packages: { 'node_modules/typescript': { version } } });
}

async function bootstrap({ root, env }: FakeMachine): Promise<Outcome> {
  const log = join(root, 'calls.log');
  rmSync(log, { force: true });
  const script = join(root, 'scripts/bootstrap.js');
  const { exitCode, stdout, stderr } = await execa(process.execPath, [script], { env, reject: false });
  return { exitCode, stdout, stderr, calls: existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [] };
}
