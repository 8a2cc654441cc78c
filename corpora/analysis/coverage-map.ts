import { readdir } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { EvaluatorError } from '../../system/errors.js';
import { writeFiles } from '../../system/files.js';
import { runJob } from '../../system/sandbox.js';
import type { Staged } from '../compile.js';
import type { Span } from './syntax.js';

/** Instrumented objects or executables, and a folder with the raw profiles of their runs, if any. */
export type Instrumented = { binaries: string[]; folder: string; profiles: string[] };

/** Counts by line, by the path of a corpus's file. A line without a count is not executable. */
export type LineCounts = Map<string, Map<number, number>>;

/** A function that clang compiled, with the lines that its braces are on. Those of one that a macro made are in the macro. */
export type MappedFunction = {
  name: string;
  isStatic: boolean;
  path: string;
  bodyLine: number;
  lastLine: number;
  /** How often each stretch of its body ran. */
  stretches: (Span & { count: number })[];
};

/** A condition, and how often it came out each way. */
export type BranchCount = { path: string; line: number; column: number; end: string; true: number; false: number };

type Region = [
  firstLine: number,
  firstColumn: number,
  lastLine: number,
  lastColumn: number,
  count: number,
  file: number,
  expandedFile: number,
  kind: number,
];
type Branch = [
  firstLine: number,
  firstColumn: number,
  lastLine: number,
  lastColumn: number,
  whenTrue: number,
  whenFalse: number,
  file: number,
];
type Export = { data: { functions: { name: string; filenames: string[]; regions: Region[]; branches: Branch[] }[] }[] };

const CODE_REGION = 0;

/** An executable, with the profiles that its runs left in this folder. */
export async function profiledIn(folder: string, binary: string): Promise<Instrumented> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.profraw'));
  return { binaries: [binary], folder, profiles: names.map((name) => join(folder, name)) };
}

export async function lineCounts(staged: Staged, instrumented: Instrumented): Promise<LineCounts> {
  const counts: LineCounts = new Map();
  for (const record of (await exportCoverage(staged, instrumented, 'lcov')).split('end_of_record')) {
    const file = /^SF:(.*)/m.exec(record)?.[1];
    const lines = [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(
      ([, line, hits]) => [Number(line), Number(hits)] as const,
    );
    if (file) counts.set(pathIn(staged, file), new Map(lines));
  }
  return counts;
}

/** A function in a header is listed once for each object that includes it. */
export async function mappedFunctions(staged: Staged, instrumented: Instrumented): Promise<MappedFunction[]> {
  const { data } = JSON.parse(await exportCoverage(staged, instrumented, 'text')) as Export;
  return (data[0]?.functions ?? []).flatMap(({ name, filenames, regions }) => {
    const [body] = regions;
    if (!body) return [];
    // A static function is named "file.c:name".
    const bareName = name.replace(/^.*[:;]/, '');
    const path = pathIn(staged, filenames[body[5]] ?? '');
    const stretches = regions
      .filter(([, , , , , file, , kind]) => file === body[5] && kind === CODE_REGION)
      .map(([firstLine, , lastLine, , count]) => ({ firstLine, lastLine, count }));
    return { name: bareName, isStatic: bareName !== name, path, bodyLine: body[0], lastLine: body[2], stretches };
  });
}

/** A condition in a macro is placed in the macro's definition, and listed once for each use. */
export async function branchCounts(staged: Staged, instrumented: Instrumented): Promise<BranchCount[]> {
  const { data } = JSON.parse(await exportCoverage(staged, instrumented, 'text')) as Export;
  return (data[0]?.functions ?? []).flatMap(({ filenames, branches }) =>
    branches.map(([line, column, lastLine, lastColumn, whenTrue, whenFalse, file]) => ({
      path: pathIn(staged, filenames[file] ?? ''),
      line,
      column,
      end: `${lastLine}:${lastColumn}`,
      true: whenTrue,
      false: whenFalse,
    })),
  );
}

function pathIn({ root }: Staged, file: string): string {
  return relative(root, resolve(root, file));
}

async function exportCoverage(staged: Staged, instrumented: Instrumented, format: 'lcov' | 'text'): Promise<string> {
  const { toolchain, root } = staged;
  const { binaries, folder, profiles } = instrumented;
  const run = async (tool: string, ...args: string[]): Promise<string> => {
    const readable = [root, ...toolchain.folders, ...binaries];
    const result = await runJob(toolchain.sandbox, { command: [tool, ...args], readable, writable: [folder] });
    if (!result.ok) throw new EvaluatorError(`${tool} failed on ${staged.corpus.name}: ${result.stderr}`);
    return result.stdout;
  };
  const [empty, merged] = [join(folder, 'empty.proftext'), join(folder, 'merged.profdata')];
  await writeFiles(folder, { 'empty.proftext': '# llvm-profdata needs at least one profile\n' });
  await run(toolchain.llvmProfdata, 'merge', '-o', merged, empty, ...profiles);
  const objects = binaries.flatMap((binary, index) => (index === 0 ? [binary] : ['-object', binary]));
  return run(
    toolchain.llvmCov,
    'export',
    `-format=${format}`,
    '-skip-expansions',
    '-instr-profile',
    merged,
    ...objects,
  );
}
