import { existsSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import { type Copy, pathWithin } from './copy.js';

/** How one file is compiled, as far as that changes its meaning. Paths are relative to the copy's root. */
export type CompileCommand = { file: string; flags: string[]; includeFolders: string[]; forcedHeaders: string[] };

const WITH_A_VALUE = /^(-D|-U|-I|-isystem|-iquote|-idirafter|-include|-o|-MF|-MT|-MQ)(.*)$/s;

const MEANINGFUL = /^(-std=(?!.*\+\+).*|-ansi|-fcommon|-fgnu89-inline|-fms-extensions|-fshort-enums)$/;

/** One for each C file that a call of the compiler names. `place` says where a path of that call is in the copy. */
export function commandsIn(copy: Copy, args: string[], place: (path: string) => string): CompileCommand[] {
  const command: Omit<CompileCommand, 'file'> = { flags: [], includeFolders: [], forcedHeaders: [] };
  const inCopy = (path: string): string[] =>
    pathWithin(copy.root, place(path)) === undefined ? [] : [relative(copy.root, place(path)) || '.'];
  const files: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    const [, flag, attached] = WITH_A_VALUE.exec(arg) ?? [];
    const value = flag ? attached || (args[++index] ?? '') : '';
    if (flag === '-D' || flag === '-U') command.flags.push(flag + value);
    else if (flag === '-include') command.forcedHeaders.push(value);
    else if (/^-[Ii]/.test(flag ?? '')) command.includeFolders.push(...inCopy(value));
    else if (MEANINGFUL.test(arg)) command.flags.push(arg);
    else if (/^[^-].*\.c$/.test(arg)) files.push(...inCopy(arg));
  }
  const forcedHeaders = command.forcedHeaders.flatMap((header) => {
    const places = [...inCopy(header), ...command.includeFolders.map((folder) => `${folder}/${header}`)];
    const found = places.find((path) => existsSync(resolve(copy.root, path)));
    if (!found) command.flags.push(`-include${header}`);
    return found ? posix.normalize(found) : [];
  });
  return files.map((file) => ({ file, ...command, forcedHeaders }));
}

/** Splits a command as a shell would, with no expansion. */
export function shellWords(line: string): string[] {
  const words = line.match(/(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/gs) ?? [];
  return words.map((word) =>
    word.replace(
      /\\(.)|"((?:[^"\\]|\\.)*)"|'([^']*)'/gs,
      (_, escaped?: string, double?: string, single?: string) =>
        escaped ?? single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? '',
    ),
  );
}
