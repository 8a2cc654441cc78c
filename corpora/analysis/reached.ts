import type { Staged } from '../compile.js';
import { type Instrumented, lineCounts, type MappedFunction, mappedFunctions } from './coverage-map.js';
import { functionId } from './link.js';

/** The lines that ran, by the id of their function. */
export type ReachedLines = Record<string, number[]>;

/**
 * llvm-cov counts by file and line. Functions that one macro made all have the macro's lines, so there each function's
 * own counters decide.
 */
export async function reachedLines(staged: Staged, instrumented: Instrumented): Promise<ReachedLines> {
  const counts = await lineCounts(staged, instrumented);
  const mapped = await mappedFunctions(staged, instrumented);
  return Object.fromEntries(
    staged.corpus.files.flatMap(({ path, name: file }) => {
      const functions = mapped.filter((each) => each.path === path);
      const ran = [...(counts.get(path) ?? [])].filter(([, hits]) => hits > 0).map(([line]) => line);
      return functions.map(({ name }) => {
        const own = functions.filter((each) => each.name === name);
        const others = functions.filter((each) => each.name !== name);
        const isOwn = (line: number): boolean =>
          own.some((each) => holds(each, line) && (!others.some((other) => holds(other, line)) || runs(each, line)));
        return [functionId(file, name), ran.filter(isOwn)];
      });
    }),
  );
}

function holds({ bodyLine, lastLine }: MappedFunction, line: number): boolean {
  return bodyLine <= line && line <= lastLine;
}

/** As llvm-cov decides it: by the innermost stretch that goes on from an earlier line, and those that start on this one. */
function runs({ stretches }: MappedFunction, line: number): boolean {
  const around = stretches.findLast(({ firstLine, lastLine }) => firstLine < line && line <= lastLine);
  return [around, ...stretches.filter(({ firstLine }) => firstLine === line)].some((each) => each && each.count > 0);
}
