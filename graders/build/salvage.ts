import { groupBy } from '../../system/collections.js';
import type { Candidate } from '../candidate.js';
import { lineAt } from '../place.js';
import type { Grade } from '../result.js';
import { codeOnly } from '../rust/code-only.js';
import { applyEdits, removal } from '../rust/edit.js';
import { ancestorsOf, isPreamble, nameOf, parseRust, type SyntaxNode } from '../rust/parse.js';
import { type Cut, openingWords, STUB, stubbing } from './cut.js';
import { delimiterCuts, isAboutDelimiter } from './delimiters.js';
import type { Diagnostic, Location } from './diagnostics.js';

export type Salvaged = { candidate: Candidate; losses: Grade['build']['salvaged'] };

type Placed = Diagnostic & { location: Location };

/**
 * One round of salvage: gives up the least that could end each error. That is a body, else an import, else an item,
 * else a file. Nothing, if there is nothing left to give up.
 */
export function salvage(candidate: Candidate, errors: Diagnostic[]): Salvaged | undefined {
  // A denied lint may be all that is wrong, so nothing is cut until none is denied. Stubs leave things unused, too.
  const lenient = Object.fromEntries(Object.entries(candidate).map(([file, source]) => [file, allowLints(source)]));
  if (differs(lenient, candidate)) return { candidate: lenient, losses: [] };

  const placed = errors.filter((error): error is Placed => !!error.location && error.location.file in candidate);
  const blamed = groupBy(placed, ({ location }) => location.file);
  const salvaged: Record<string, string> = {};
  const losses: Salvaged['losses'] = [];

  for (const [file, source] of Object.entries(candidate)) {
    const cuts = placed.length > 0 ? cutsFor(source, blamed.get(file) ?? []) : foreignBlocksIn(source);
    salvaged[file] = applyEdits(source, cuts);
    for (const { start, what } of new Map(cuts.map((cut) => [cut.start, cut])).values()) {
      if (what !== undefined) losses.push({ file, line: lineAt(source, start), what });
    }
  }
  return differs(salvaged, candidate) ? { candidate: salvaged, losses } : undefined;
}

function differs(changed: Candidate, original: Candidate): boolean {
  return Object.keys(original).some((file) => changed[file] !== original[file]);
}

function allowLints(source: string): string {
  const levels = codeOnly(source).matchAll(/\b(?:deny|forbid)(?=\s*\()(?<=#\s*!?\s*\[[^\]]*)/g);
  const edits = [...levels].map(({ 0: level, index }) => ({ start: index, end: index + level.length, text: 'allow' }));
  return applyEdits(source, edits);
}

function cutsFor(source: string, errors: Placed[]): Cut[] {
  if (errors.length === 0) return [];
  const byLayout = errors.some(isAboutDelimiter) ? delimiterCuts(source) : [];
  if (applyEdits(source, byLayout) !== source) return byLayout;
  const root = parseRust(source);
  const wholeFile: Cut = { start: 0, end: source.length, text: '', what: 'the whole file' };
  return errors.map(({ location }) => cutAt(root.descendantForIndex(offsetOf(source, location))) ?? wholeFile);
}

function cutAt(node: SyntaxNode): Cut | undefined {
  const enclosing = [node, ...ancestorsOf(node)];
  const outermostFunction = enclosing.findLast((each) => each.type === 'function_item');
  const body = outermostFunction?.childForFieldName('body');
  if (outermostFunction && body && node.startIndex >= body.startIndex && body.text !== STUB) {
    return stubbing(nameOf(outermostFunction), body.startIndex, body.endIndex);
  }

  const imported = enclosing.find((each) => each.isNamed && each.parent?.type === 'use_list');
  if (imported) {
    const last = imported.nextSibling?.type === ',' ? imported.nextSibling : imported;
    return { start: imported.startIndex, end: last.endIndex, text: '', what: `the import of ${imported.text}` };
  }

  const item = outermostFunction ?? enclosing.find(isItem);
  if (!item) return undefined;
  const what = nameOf(item) ?? openingWords(item.text);
  return isPreamble(item) ? { start: item.startIndex, end: item.endIndex, text: '', what } : { ...removal(item), what };
}

function isItem(node: SyntaxNode): boolean {
  const isBrace = !node.isNamed && node.parent?.type === 'declaration_list';
  return !isBrace && ['source_file', 'declaration_list'].includes(node.parent?.type ?? '');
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
