import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { uniqueBy } from '../../../system/collections.js';
import { scratchFolder } from '../../../system/files.js';
import { type Finished, type Job, runJob } from '../../../system/sandbox.js';
import { isAuxiliary, isBorrowed } from './auxiliary.js';
import { type CompileCommand, shellWords } from './commands.js';
import { type Copy, pathWithin, textOf } from './copy.js';
import { definesFunction, hasSystemName, implementationMacro, likelyIncludeFolders } from './headers.js';
import { foundInLibc } from './libc.js';

/** A file that compiles: a .c file, or a header with functions that no .c file includes. */
export type Unit = CompileCommand & {
  /** The project's files that it includes. */
  includes: string[];
  /** External symbols. */
  defines: string[];
  needs: string[];
  /** Static ones too. */
  functions: string[];
  /** Its variables with no initial value, which old C lets several files define. */
  tentative: string[];
};

export type LeftOut = { file: string; reason: string };

export type Compiled = {
  units: Unit[];
  failed: LeftOut[];
  /** What some unit needs and the C library has. */
  inLibc: Set<string>;
  /** Flags that old C needs of today's clang. */
  remedies: string[];
};

/** Compiles each file as its command says, to learn what it includes, defines and needs. */
export async function compileUnits(copy: Copy, commands: CompileCommand[], forAll: string[] = []): Promise<Compiled> {
  const remedies = new Set(forAll);
  const limit = pLimit(availableParallelism());
  const compileAll = (all: CompileCommand[]): Promise<(Unit | LeftOut)[]> =>
    Promise.all(all.map((command) => limit(compileUnit, copy, command, { forAll, remedies })));

  const once = uniqueBy(commands, ({ file }) => file);
  const sources = await compileAll(once.sort((a, b) => (a.file < b.file ? -1 : 1)));
  const all = [...sources, ...(await compileAll(loneHeaders(copy, sources)))];
  const units = all.filter(isUnit);
  const inLibc = await foundInLibc(
    copy.toolchain,
    units.flatMap(({ needs }) => needs),
  );
  const remedy = forAll.length === 0 && remedyForInline(copy, units, inLibc);
  if (remedy) return compileUnits(copy, commands, [remedy]);
  return { units, failed: all.filter((each): each is LeftOut => !isUnit(each)), inLibc, remedies: [...remedies] };
}

function isUnit(result: Unit | LeftOut): result is Unit {
  return 'defines' in result;
}

/** Since C99, a function that is only `inline` has no symbol, and links only where the optimiser inlines it. */
function remedyForInline(copy: Copy, units: Unit[], inLibc: Set<string>): string | undefined {
  const defined = new Set([...inLibc, ...units.flatMap(({ defines }) => defines)]);
  const homes = units.flatMap(({ file, includes, needs }) =>
    needs
      .filter((name) => !defined.has(name))
      .flatMap((name) =>
        [file, ...includes].filter((path) => definesFunction(textOf(copy, path), `inline\\b[^;(){}]*\\b${name}`)),
      ),
  );
  if (homes.length === 0) return undefined;
  return homes.every((path) => path.endsWith('.c')) ? '-fgnu89-inline' : '-Dinline=static inline';
}

/** Header-only libraries. */
function loneHeaders(copy: Copy, sources: (Unit | LeftOut)[]): CompileCommand[] {
  const units = sources.filter(isUnit);
  const proper = units.filter(({ file, defines }) => !isAuxiliary(file, { hasMain: defines.includes('main') }));
  const included = new Set(proper.flatMap(({ includes }) => includes));
  const { flags = [], forcedHeaders = [], includeFolders = [] } = proper[0] ?? {};
  return copy.paths
    .filter((path) => path.endsWith('.h') && !included.has(path))
    .filter((path) => !isAuxiliary(path) && !isBorrowed(path) && !hasSystemName(path))
    .filter((path) => definesFunction(textOf(copy, path)))
    .map((file) => ({
      file,
      flags,
      forcedHeaders,
      includeFolders: [...includeFolders, ...likelyIncludeFolders(copy)],
    }));
}

async function compileUnit(
  copy: Copy,
  command: CompileCommand,
  { forAll, remedies }: { forAll: string[]; remedies: Set<string> },
): Promise<Unit | LeftOut> {
  const { file, flags, includeFolders, forcedHeaders } = command;
  const { clang, llvmNm } = copy.toolchain;
  using out = scratchFolder();
  const [object, rule] = [join(out.path, 'unit.o'), join(out.path, 'unit.d')];
  const macro = file.endsWith('.h') && implementationMacro(textOf(copy, file));
  const args = [
    ...['-w', '-c', '-MD', '-MF', rule, '-o', object, ...flags, ...forAll],
    ...includeFolders.map((folder) => `-I./${folder}`),
    ...forcedHeaders.flatMap((header) => ['-include', header]),
    ...(macro ? [`-D${macro}`] : []),
    ...(file.endsWith('.h') ? ['-include', 'stdint.h', '-include', 'stdio.h'] : []),
    ...['-x', 'c', `./${file}`],
  ];
  const run = (...line: Job['command']): Promise<Finished> => runIn(copy, out.path, line);

  let { ok, stderr } = await run(clang, ...args);
  const pardons = [...stderr.matchAll(/error: .*\[-W([\w-]+)\]$/gm)].map(([, name]) => `-Wno-${name}`);
  if (pardons.length > 0) ({ ok, stderr } = await run(clang, ...args, ...pardons));
  if (!ok) return { file, reason: whyNotCompiled(stderr, textOf(copy, file)) };
  for (const flag of pardons) remedies.add(flag);

  const symbols = (await run(llvmNm, '--portability', object)).stdout.split('\n').map((line) => line.split(' '));
  const named = (kinds: RegExp): string[] =>
    symbols.flatMap(([name = '', kind = '']) => (kinds.test(kind) ? name : []));
  const includes = shellWords((await readFile(rule, 'utf8')).replaceAll('\\\n', ' '))
    .map((path) => resolve(copy.root, path))
    .filter((path) => pathWithin(copy.root, path) !== undefined)
    .map((path) => relative(copy.root, path))
    .filter((path) => path !== file);
  const needs = named(/^U$/).filter((name) => name !== '_GLOBAL_OFFSET_TABLE_');
  return {
    ...command,
    includes,
    defines: named(/^[BCDRTVW]$/),
    needs,
    functions: named(/^[TtW]$/),
    tentative: named(/^[BCVW]$/),
  };
}

function whyNotCompiled(stderr: string, code: string): string {
  const header = /fatal error: '(.*)' file not found/.exec(stderr)?.[1];
  const looksLikeCpp = /^\s*(namespace \w+|template\s*<|class \w+)/m.test(code);
  if (header ? !basename(header).includes('.') : looksLikeCpp) return 'it is C++';
  if (header) return `it needs the header ${header}, which is in neither the project nor the C library`;
  return `it does not compile: ${/^(?:\.\/)*(.*error: .*)/m.exec(stderr)?.[1] ?? stderr.trim()}`;
}

function runIn({ root, toolchain }: Copy, out: string, command: Job['command']): Promise<Finished> {
  const readable = [root, ...toolchain.folders];
  return runJob(toolchain.sandbox, { command, cwd: root, readable, writable: [out], limits: { cpuSeconds: 120 } });
}
