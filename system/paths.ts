import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const codeRoot = dirname(dirname(fileURLToPath(import.meta.url)));

/** The folder with package.json, whether this runs from the sources or from dist/. */
export const packageRoot: string = basename(codeRoot) === 'dist' ? dirname(codeRoot) : codeRoot;

/** Where results go. */
export function homeFolder(): string {
  return resolve(process.env.TRANSLATE_EVAL_HOME || '.translate-eval');
}

/** Where everything that can be rebuilt goes. */
export function cacheFolder(): string {
  const { TRANSLATE_EVAL_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(TRANSLATE_EVAL_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'translate-eval'));
}
