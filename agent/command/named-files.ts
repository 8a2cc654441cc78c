import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, normalize, resolve } from 'node:path';
import { findProgram, isExecutable } from '../../system/programs.js';
import { linksTo } from './mounts.js';

const WORD = /(>\s*)?((?:[^\s'"\\;&|<>()`]|\\.|'[^']*'|"[^"]*")+)/g;
const QUOTING = /'([^']*)'|"([^"]*)"|\\(.)/g;

/** In a command these mean the workspace's, whatever the user's folder holds. */
const OF_THE_WORKSPACE = /^(TASK\.md$|te_probe\.rs$|Cargo\.(toml|lock)$|c\/|probes\/|src\/.*\.rs$)/;

/** The words of a shell line without their quotes, but for those that it writes to. It is a guess, and runs nothing. */
export function wordsOf(line: string): string[] {
  return [...line.matchAll(WORD)]
    .flatMap(([, redirection, word = '']) => (redirection ? [] : word))
    .map((word) => word.replace(QUOTING, '$1$2$3').replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, homedir()));
}

/** The words that name a file from the user's folder, as in `python3 agent.py --config=agent.toml`. */
export function filesNamed(line: string, folder: string): string[] {
  return wordsOf(line)
    .map((word) => word.replace(/^[\w-]+=/, ''))
    .filter((word) => !OF_THE_WORKSPACE.test(normalize(word)) && isFile(resolve(folder, word)));
}

export function programsNamed(line: string, path: string[]): string[] {
  return wordsOf(line).flatMap((word) => (/^[\w.+-]+$/.test(word) && findProgram(word, path)) || []);
}

/** A file, and where it is a program, what it was installed with and its interpreter. */
export function withInstallation(file: string, path: string[], seen: string[] = []): string[] {
  if (!isExecutable(file) || seen.includes(file)) return [file];
  const names = [file, ...linksTo(file).map((link) => link.path), realpathSync(file)];
  const interpreter = interpreterOf(file, path);
  return [
    file,
    ...names.flatMap(installationOf).filter((each) => existsSync(each)),
    ...(interpreter ? withInstallation(interpreter, path, [...seen, file]) : []),
  ];
}

/** Never the whole prefix of a bin/, which may be the user's home. */
function installationOf(program: string): string[] {
  const [packages] = /^.*?\/node_modules(?=\/)/.exec(program) ?? [];
  if (packages) return [packages];
  const [folder, prefix] = [basename(dirname(program)), dirname(dirname(program))];
  // pyenv and its like.
  if (folder === 'shims' && prefix !== homedir()) return [prefix];
  return folder === 'bin' ? ['bin', 'lib', 'lib64', 'libexec', 'pyvenv.cfg'].map((name) => join(prefix, name)) : [];
}

function interpreterOf(script: string, path: string[]): string | undefined {
  const [, line = ''] = /^#!(.*)/.exec(startOf(script)) ?? [];
  const [first = '', ...rest] = line.trim().split(/\s+/);
  if (basename(first) !== 'env') return isExecutable(first) ? resolve(first) : undefined;
  return findProgram(rest.find((word) => !/^-|=/.test(word)) ?? '', path);
}

function startOf(file: string): string {
  try {
    const [descriptor, start] = [openSync(file, 'r'), Buffer.alloc(256)];
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString('utf8', 0, length);
  } catch {
    return '';
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
