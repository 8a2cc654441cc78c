import { groupBy } from '../../system/collections.js';
import type { Candidate } from '../candidate.js';
import type { Grade } from '../result.js';
import { applyEdits, type Edit, removal } from '../rust/edit.js';
import { ancestorsOf, isPreamble, nameOf, parseRust, type SyntaxNode } from '../rust/parse.js';
import type { Diagnostic, Location } from './diagnostics.js';

export type Salvaged = { candidate: Candidate; losses: Grade['build']['salvaged'] };

type Cut = Edit & { what: string };

const STUB = '{ todo!() }';

/**
 * One round of salvage: gives up the least that could end each error. That is a body, else an import, else an item,
 * else a file. Nothing, if there is nothing left to give up.
 */
export function salvage(candidate: Candidate, errors: Diagnostic[]): Salvaged | undefined {
  const placed = errors.flatMap(({ location }) => (location && location.file in candidate ? [location] : []));
  const blamed = groupBy(placed, ({ file }) => file);
  const salvaged: Record<string, string> = {};
  const losses: Salvaged['losses'] = [];

  for (const [file, source] of Object.entries(candidate)) {
    const cuts = placed.length > 0 ? cutsFor(source, blamed.get(file) ?? []) : foreignBlocksIn(source);
    // Stubs leave things unused, which must not become errors in turn.
    salvaged[file] = applyEdits(source, cuts).replace(/(?<=#!?\[)(deny|forbid)(?=\()/g, 'allow');
    for (const { start, what } of new Map(cuts.map((cut) => [cut.start, cut])).values()) {
      losses.push({ file, line: source.slice(0, start).split('\n').length, what });
    }
  }
  const hasChanged = Object.keys(candidate).some((file) => salvaged[file] !== candidate[file]);
  return hasChanged ? { candidate: salvaged, losses } : undefined;
}

function cutsFor(source: string, locations: Location[]): Cut[] {
  if (locations.length === 0) return [];
  const root = parseRust(source);
  // With a delimiter out of place, neither rustc's blame nor the tree says where the fault is.
  const unbalanced = root.hasError ? unbalancedBodies(source) : [];
  if (unbalanced.length > 0) return unbalanced;
  const wholeFile: Cut = { start: 0, end: source.length, text: '', what: 'the whole file' };
  return locations.map((location) => cutAt(root.descendantForIndex(offsetOf(source, location))) ?? wholeFile);
}

function cutAt(node: SyntaxNode): Cut | undefined {
  const enclosing = [node, ...ancestorsOf(node)];
  const outermostFunction = enclosing.findLast((each) => each.type === 'function_item');
  const body = outermostFunction?.childForFieldName('body');
  if (outermostFunction && body && node.startIndex >= body.startIndex && body.text !== STUB) {
    return { start: body.startIndex, end: body.endIndex, text: STUB, what: `the body of ${nameOf(outermostFunction)}` };
  }

  const imported = enclosing.find((each) => each.isNamed && each.parent?.type === 'use_list');
  if (imported) {
    const last = imported.nextSibling?.type === ',' ? imported.nextSibling : imported;
    return { start: imported.startIndex, end: last.endIndex, text: '', what: `the import of ${imported.text}` };
  }

  const item = outermostFunction ?? enclosing.find(isItem);
  if (!item) return undefined;
  const what =
    nameOf(item) ??
    item.text
      .split(/[\n{;]/)[0]
      ?.trim()
      .slice(0, 60) ??
    '';
  return isPreamble(item) ? { start: item.startIndex, end: item.endIndex, text: '', what } : { ...removal(item), what };
}

function isItem(node: SyntaxNode): boolean {
  const isBrace = !node.isNamed && node.parent?.type === 'declaration_list';
  return !isBrace && ['source_file', 'declaration_list'].includes(node.parent?.type ?? '');
}

/** Finds functions by their indentation, and stubs those whose delimiters do not pair up. */
function unbalancedBodies(source: string): Cut[] {
  const laidOut = /^([ \t]*)(?:[\w()" ]+ )?fn (\w+)(?:[^{};]|;[^\]\n]*\])*(\{[^\S\n]*\n[\s\S]*?^\1\})/dgm;
  return [...source.matchAll(laidOut)].flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.[3] ?? [];
    const code = source
      .slice(start, end)
      .replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g, '');
    const tally = (character = ''): number => code.split(character).length;
    const isBalanced = ['{}', '()', '[]'].every(([open, close]) => tally(open) === tally(close));
    return isBalanced ? [] : { start, end, text: STUB, what: `the body of ${match[2]}` };
  });
}

/** An error with no place in the source is the linker's, and only `extern` blocks can ask it for anything. */
function foreignBlocksIn(source: string): Cut[] {
  const blocks = parseRust(source).descendantsOfType('foreign_mod_item');
  return blocks.map((block) => ({ ...removal(block), what: 'an extern block' }));
}

function offsetOf(source: string, { line, column }: Location): number {
  const lines = source.split('\n');
  const lineStart = lines.slice(0, line - 1).reduce((total, text) => total + text.length + 1, 0);
  const byteOrderMark = line === 1 && source.startsWith('\ufeff') ? 1 : 0;
  const before = [...(lines[line - 1] ?? '')].slice(0, byteOrderMark + column - 1).join('');
  return Math.min(lineStart + before.length, source.trimEnd().length - 1);
}
