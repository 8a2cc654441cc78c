import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { plainSource } from '../../../corpora/plain-source.js';
import { groupBy } from '../../../system/collections.js';
import type { Files } from '../../../system/files.js';
import { type Copy, readCopied, textOf } from './copy.js';
import { hasSystemName, implementationMacro, includedNames } from './headers.js';
import type { Unit } from './units.js';

export type LaidOut = {
  files: Files;
  /** What the build made, by its path in a corpus's `include/`. */
  generated: Files;
  /** Those in which `files` are looked for. */
  includeFolders: string[];
  /** Those that hold a `string.h` or the like, which must not hide the system's. */
  lateFolders: string[];
  /** What `-include` names. */
  forcedHeaders: string[];
  cflags: string[];
  /** What the user should know of how they were found. */
  notes: string[];
};

/** Puts the units in the form of a corpus, where every .c file is compiled, and all with the same flags. */
export function layOut(copy: Copy, units: Unit[], remedies: string[]): LaidOut {
  const paths = [...new Set(units.flatMap(({ file, includes }) => [file, ...includes]))].sort();
  const spellings = paths.flatMap((path) => includedNames(textOf(copy, path)));
  const files: Record<string, Buffer> = {};
  const generated: Record<string, Buffer> = {};
  const notes: string[] = [];

  for (const path of paths) {
    const built = readCopied(copy, path) ?? Buffer.alloc(0);
    const original = copy.paths.includes(path) ? readFileSync(join(copy.origin, path)) : undefined;
    // The copy's C was made plain, and a pin is of the bytes as they were saved.
    const isUntouched = original && plainSource(original).equals(plainSource(built));
    const content = isUntouched ? original : built;
    const name = isUntouched ? undefined : generatedName(path, spellings);
    const [into, at] = name === undefined || name in generated ? [files, path] : [generated, name];
    const isFragment = path.endsWith('.c') && !units.some(({ file }) => file === path);
    if (isFragment) {
      into[`${at}.inc`] = content;
      notes.push(`${path} is only ever included, so its text is kept as ${basename(path)}.inc.`);
    }
    into[at] = isFragment ? onlyWhenIncluded(path) : content;
  }
  for (const { file } of units.filter(({ file }) => file.endsWith('.h'))) {
    const macro = implementationMacro(textOf(copy, file));
    if (macro) generated[`${basename(file, '.h')}_implementation.c`] = instantiation(file, macro);
  }

  const searched = [...new Set(units.flatMap(({ includeFolders }) => includeFolders))];
  const hiding = Object.keys(files).filter((path) => hasSystemName(path) && !searched.includes(dirname(path)));
  const { cflags, clashes } = mergeFlags(units);
  const forced = [...new Set(units.flatMap(({ forcedHeaders }) => forcedHeaders))];
  return {
    files,
    generated,
    includeFolders: searched.filter((folder) =>
      spellings.some((name) => name.includes('/') && join(folder, name) in files),
    ),
    lateFolders: [...new Set(hiding.map((path) => dirname(path)))],
    forcedHeaders: forced.filter((path) => path in files),
    cflags: [
      ...cflags,
      ...forced.filter((path) => !(path in files)).map((path) => `-include${generatedName(path, spellings)}`),
      ...(sharesVariables(units) && !cflags.includes('-fcommon') ? ['-fcommon'] : []),
      ...remedies,
    ],
    notes: [...notes, ...clashes],
  };
}

/** What `#include` lines call it. There is none where they reach it by `..`, and so it must stay where it is. */
function generatedName(path: string, spellings: string[]): string | undefined {
  const own = spellings.filter((name) => `/${path}`.endsWith(`/${name.replace(/^(\.\.?\/)+/, '')}`));
  if (own.some((name) => name.startsWith('..'))) return undefined;
  return join(own.sort((a, b) => b.length - a.length)[0] ?? basename(path));
}

function onlyWhenIncluded(path: string): Buffer {
  const comment = '/* This file is part of another, and is not compiled by itself. */';
  return Buffer.from(`${comment}\n#if __INCLUDE_LEVEL__\n#include "${basename(path)}.inc"\n#endif\n`);
}

function instantiation(header: string, macro: string): Buffer {
  return Buffer.from(`#include <stdint.h>\n#include <stdio.h>\n\n#define ${macro}\n#include "${basename(header)}"\n`);
}

function mergeFlags(units: Unit[]): { cflags: string[]; clashes: string[] } {
  const subjectOf = (flag: string): string => /^-[DU](\w+)/.exec(flag)?.[1] ?? flag.replace(/^-(std=.*|ansi)$/, 'std');
  // Within one command, the last word on a subject holds.
  const flags = units.flatMap((unit) => [...new Map(unit.flags.map((flag) => [subjectOf(flag), flag])).values()]);
  const groups = [...groupBy(new Set(flags), subjectOf)];
  const isDisputed = ([, said]: [string, string[]]): boolean => said.length > 1;
  return {
    // clang's own dialect accepts most of what any other does.
    cflags: groups.flatMap((group) => (group[0] === 'std' && isDisputed(group) ? [] : (group[1][0] ?? []))),
    clashes: groups
      .filter((group) => group[0] !== 'std' && isDisputed(group))
      .map(([, said]) => `The build gives files different flags (${said.join(', ')}), and all get the first.`),
  };
}

function sharesVariables(units: Unit[]): boolean {
  const names = units.flatMap(({ defines }) => defines);
  return new Set(names).size < names.length;
}
