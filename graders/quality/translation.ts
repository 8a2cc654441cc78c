import { sum } from '../../system/collections.js';
import { type Candidate, CRATE_ROOT } from '../candidate.js';
import { configuredOutIn } from '../rust/cfg.js';
import { codeOnly } from '../rust/code-only.js';
import { isProbesModule, parseRust, preambleOf, type SyntaxNode } from '../rust/parse.js';

/** A file, with spaces in place of what does not count. Offsets are the same in all three. */
export type Counted = {
  file: string;
  /** Of the whole file. */
  root: SyntaxNode;
  text: string;
  /** `text` without its comments and strings either. */
  code: string;
};

type Range = Pick<SyntaxNode, 'startIndex' | 'endIndex'>;

const PROBES_FILE = /^src\/probes(\.rs$|\/)/;

/** What stands for the C: the candidate without its probes, its tests and whatever else `cfg` leaves out. */
export function translationOf(candidate: Candidate): Counted[] {
  return Object.entries(candidate)
    .filter(([file]) => !PROBES_FILE.test(file))
    .map(([file, source]) => {
      const root = parseRust(source);
      const probes = file === CRATE_ROOT ? root.namedChildren.filter(isProbesModule) : [];
      const leftOut = [...probes, ...configuredOutIn(root)].map((node) => ({
        startIndex: (preambleOf(node)[0] ?? node).startIndex,
        endIndex: node.endIndex,
      }));
      const text = blanked(source, leftOut);
      return { file, root, text, code: codeOnly(text) };
    });
}

export function linesOfCode(translation: Counted[]): number {
  return sum(translation.map(({ code }) => filledLines(code)));
}

export function filledLines(text: string): number {
  return text.split('\n').filter((line) => line.trim() !== '').length;
}

/** The nodes of these types that count. */
export function nodesOf({ root, code }: Counted, types: string[]): SyntaxNode[] {
  return root.descendantsOfType(types).filter(({ startIndex }) => code[startIndex] !== ' ');
}

/** The text with spaces for these ranges, which may overlap. Its line breaks stay. */
export function blanked(text: string, ranges: Range[]): string {
  let result = '';
  for (const { startIndex, endIndex } of ranges.toSorted((a, b) => a.startIndex - b.startIndex)) {
    const start = Math.max(startIndex, result.length);
    result += text.slice(result.length, start) + text.slice(start, endIndex).replace(/[^\n]/g, ' ');
  }
  return result + text.slice(result.length);
}
