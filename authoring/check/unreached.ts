import type { BranchCount, LineCounts } from '../../corpora/analysis/coverage-map.js';
import type { Analysis } from '../../corpora/analysis/link.js';
import type { CFile, Corpus } from '../../corpora/corpus.js';
import { groupBy, sum } from '../../system/collections.js';
import type { Coverage, Covered, FileCoverage, Range, Unreached } from './report.js';

/** Line counts by probe, and every probe's branch counts together. */
export type Profiles = { sound: LineCounts[]; excluded: LineCounts[]; branches: BranchCount[] };

export function summarize(
  { corpus, analysis }: { corpus: Corpus; analysis: Analysis },
  profiles: Profiles,
): Omit<Coverage, 'unsanitized'> {
  const files = corpus.files
    .filter(({ role }) => role === 'project')
    .map((file) => coverageOf(file, analysis, profiles))
    .filter(({ lines, branches }) => lines.total + branches.total > 0);
  const total = (parts: Covered[]): Covered => ({
    reached: sum(parts.map(({ reached }) => reached)),
    total: sum(parts.map(({ total }) => total)),
  });
  return {
    lines: total(files.map(({ lines }) => lines)),
    branches: total(files.map(({ branches }) => branches)),
    files,
  };
}

function coverageOf({ path, name: file }: CFile, analysis: Analysis, profiles: Profiles): FileCoverage {
  const reaches = (all: LineCounts[], line: number): boolean => all.some((counts) => counts.get(path)?.get(line));
  const functions = analysis.functions.filter((each) => each.file === file);
  const macros = analysis.declarations
    .filter((each) => each.file === file && each.kind === 'macro')
    .map(({ names, firstLine, lastLine }) => ({ name: names.join(), firstLine, lastLine, lines: [] }));
  const lines = [...new Set(functions.flatMap((each) => each.lines))];
  const missed = new Set(lines.filter((line) => !reaches(profiles.sound, line)));
  const branches = merged(profiles.branches.filter((branch) => branch.path === path));

  const unreached = [...functions, ...macros]
    .sort((a, b) => a.firstLine - b.firstLine)
    .map(
      ({ name, firstLine, lastLine, lines }): Unreached => ({
        function: name,
        lines: rangesOf(lines, (line) => missed.has(line) && !reaches(profiles.excluded, line)),
        onlyExcluded: rangesOf(lines, (line) => missed.has(line) && reaches(profiles.excluded, line)),
        branches: branches
          .filter(({ line }) => line >= firstLine && line <= lastLine && !missed.has(line))
          .flatMap(notTaken),
      }),
    )
    .filter((each) => each.lines.length + each.onlyExcluded.length + each.branches.length > 0);
  const taken = sum(branches.map((branch) => Math.sign(branch.true) + Math.sign(branch.false)));
  return {
    file,
    lines: { reached: lines.length - missed.size, total: lines.length },
    branches: { reached: taken, total: 2 * branches.length },
    unreached,
  };
}

/** One for each condition in the source, whichever probe, inclusion or use of a macro took it. */
function merged(branches: BranchCount[]): BranchCount[] {
  return [...groupBy(branches, ({ line, column, end }) => `${line}:${column}-${end}`).values()]
    .map((same) => ({
      ...(same[0] as BranchCount),
      true: sum(same.map((each) => each.true)),
      false: sum(same.map((each) => each.false)),
    }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

function notTaken({ line, column, ...counts }: BranchCount): Unreached['branches'] {
  if (counts.true > 0) return counts.false > 0 ? [] : [{ line, column, never: 'false' }];
  return [{ line, column, never: counts.false > 0 ? 'true' : 'evaluated' }];
}

/** A range runs on over comments and blank lines, which are not among `lines`. */
function rangesOf(lines: number[], isWanted: (line: number) => boolean): Range[] {
  const ranges: Range[] = [];
  for (const [index, line] of lines.entries()) {
    if (!isWanted(line)) continue;
    const last = ranges.at(-1);
    if (last && last[1] === lines[index - 1]) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}
