// Takes a fresh clone to where TypeScript can run, then hands over to setup.ts. It comes before `npm ci`, so it
// imports only Node. Standard output belongs to the command that runs next.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

const STAMP = 'dist/.built-from';
const CLI = 'dist/cli/main.js';
const INSTALLING = 'TRANSLATE_EVAL_INSTALLING';

try {
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  checkNode();
  checkGitInstall();
  // Installing runs the script `prepare`, which is this file again.
  if (!process.env[INSTALLING] && !packagesAreCurrent()) installPackages();
  buildIfStale();
  if (!process.argv.includes('--build-only')) setUpTools();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 3;
}

/** @returns {void} */
function checkNode() {
  const minimum = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(minimum, 'en', { numeric: true }) < 0) {
    throw new Error(`translate-eval needs Node ${minimum} or later, and this is ${process.versions.node}.`);
  }
}

/**
 * Without the flag, npm puts a link to its temporary clone where the package belongs, and then deletes the clone.
 * @returns {void}
 */
function checkGitInstall() {
  const { _PACOTE_NO_PREPARE_: clones, npm_config_global: global, npm_config_install_links: copies } = process.env;
  if (clones && global === 'true' && copies !== 'true') {
    throw new Error('npm needs one more flag to install from git: npm install --global --install-links URL');
  }
}

/**
 * Goes by npm's own record of a finished install, so that one which the user ran counts too.
 * @returns {boolean}
 */
function packagesAreCurrent() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  /** @type {Packages} */
  const installed = readJson(record).packages;
  /** @type {Packages} */
  const locked = readJson('package-lock.json').packages;
  return Object.entries(locked).every(([folder, wanted]) => {
    const actual = installed[folder];
    if (actual === undefined) return folder === '' || wanted.optional;
    return actual.version === wanted.version && existsSync(folder);
  });
}

/** @returns {void} */
function installPackages() {
  // The compiler is a development dependency, which NODE_ENV=production leaves out. .npmrc hides npm's errors.
  const flags = ['--include=dev', '--include=optional', '--loglevel=error', '--no-audit', '--no-fund'];
  // The npm that runs us hands its own flags down.
  const undone = ['--global=false', '--location=project', '--dry-run=false', '--json=false'];
  run('Installing the npm packages', 'npm', ['ci', ...flags, ...undone], { [INSTALLING]: '1' });
}

/** @returns {void} */
function setUpTools() {
  const setup = spawnSync(process.execPath, ['dist/scripts/setup.js', ...process.argv.slice(2)], { stdio: [0, 2, 2] });
  process.exitCode = setup.status === 0 ? 0 : 3;
}

/** @returns {void} */
function buildIfStale() {
  const sources = hashSources();
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== `${sources} ${hashOutputs()}`) {
    // Checking the types takes most of the time, and is left to `npm run typecheck`.
    run('Building translate-eval', process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck']);
    run('Bundling', process.execPath, ['dist/scripts/bundle.js']);
    writeFileSync(STAMP, `${sources} ${hashOutputs()}`);
  }
  if ((statSync(CLI).mode & 0o111) === 0) chmodSync(CLI, 0o755);
}

/**
 * By content, since a checkout or a copy changes the times.
 * @returns {string}
 */
function hashSources() {
  const code = [...readJson('tsconfig.json').include, 'dashboard'].flatMap(codeUnder);
  const paths = ['package-lock.json', 'tsconfig.json', ...code];
  return hash(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}

/**
 * Shows an output that was deleted, or written by another build.
 * @returns {string}
 */
function hashOutputs() {
  return hash(codeUnder('dist').map((path) => [path, statSync(path).mtimeMs]));
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function codeUnder(path) {
  const isCargoOutput = path.endsWith('/target');
  if (!existsSync(path) || isCargoOutput) return [];
  if (!statSync(path).isDirectory()) return /\.([jt]sx?|css|html)$/.test(path) ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => codeUnder(join(path, name)));
}

/**
 * @param {string} action
 * @param {string} file
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
function run(action, file, args, env) {
  console.error(`${action}...`);
  const { status, error } = spawnSync(file, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`${action} failed${error ? `: ${error.message}` : ', for the reason above'}.`);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function hash(value) {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/**
 * @param {string} path
 * @returns {any}
 */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${error instanceof Error ? error.message : error}`);
  }
}
