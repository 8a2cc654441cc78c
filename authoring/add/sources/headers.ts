import { basename, dirname } from 'node:path';
import { withoutComments } from '../../../corpora/comments.js';
import { isAuxiliary } from './auxiliary.js';
import type { Copy } from './copy.js';

const STANDARD = `
  alloca assert ctype dirent endian errno fcntl features float getopt inttypes limits locale math memory pthread setjmp
  signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar wctype`
  .trim()
  .split(/\s+/);

/** For a project with no build to say: those that hold headers, and their parents, for `<name/header.h>`. */
export function likelyIncludeFolders({ paths }: Copy): string[] {
  const headers = paths.filter((path) => path.endsWith('.h'));
  const folders = headers.filter((path) => !isAuxiliary(path)).map((path) => dirname(path));
  const hiding = headers.filter(hasSystemName).map((path) => dirname(path));
  const all = [...folders, ...folders.map((folder) => dirname(folder)), '.', ...headers.map((path) => dirname(path))];
  return [...new Set(all)].filter((folder) => !hiding.includes(folder));
}

/** Whether `#include <…>` would find this in place of the C library's header, were its folder searched. */
export function hasSystemName(path: string): boolean {
  return STANDARD.includes(basename(path, '.h'));
}

/** Going by the text alone. Without a name, whether it defines any. */
export function definesFunction(code: string, name = '(?!(?:if|for|while|switch)\\b)\\w+'): boolean {
  return new RegExp(`\\b${name}\\s*\\([^;{}]*\\)\\s*\\{`).test(withoutComments(code));
}

/** The macro that makes a single-header library define its functions, if it has one. */
export function implementationMacro(header: string): string | undefined {
  return /^\s*#\s*if(?:def\s+|\s+defined[\s(]*)(\w*_IMPL(?:EMENTATION|EMENT)?)\b/m.exec(header)?.[1];
}

/** What the `#include` lines name, as they spell it. */
export function includedNames(code: string): string[] {
  return [...code.matchAll(/^\s*#\s*include\s*["<]([^">]+)/gm)].map(([, name = '']) => name);
}
