import type { SyntaxNode } from 'tree-sitter';
import { parseTree } from '../../corpora/analysis/syntax.js';
import { type Edit, editsOf, variableConditionOf } from './edits.js';
import { isQuiet } from './quiet.js';

/** Otherwise one table of 256 numbers would outweigh a file of code. */
const MOST_OF_A_TABLE = 16;

/** A macro's body is parsed as the body of a function. */
const WRAPPER = 'void f(void) { ';

/** All edits to a node and to what it holds, outer ones first. */
export function editsIn(node: SyntaxNode): Edit[] {
  if (isQuiet(node)) return [];
  if (node.type === 'preproc_def' || node.type === 'preproc_function_def') {
    const body = node.childForFieldName('value');
    return body ? editsInMacro(body) : [];
  }
  const edits = [...editsOf(node), ...partsOf(node).flatMap(editsIn)];
  const isTable = node.type === 'initializer_list' && node.parent?.type !== 'initializer_list';
  return isTable ? spreadOver(edits) : edits;
}

/** Leaves out `while (0)`, what `#if` tests, and an array's size: more changes nothing, and less is undefined. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  const field = node.type === 'array_declarator' ? 'size' : 'condition';
  const isLeft = field === 'size' || node.type.startsWith('preproc_') || !variableConditionOf(node);
  const left = isLeft ? node.childForFieldName(field) : null;
  return node.namedChildren.filter(({ id }) => id !== left?.id);
}

function editsInMacro({ text, startIndex }: SyntaxNode): Edit[] {
  const shift = startIndex - WRAPPER.length;
  const edits = editsIn(parseTree(`${WRAPPER}${text.replace(/\\(?=\r?\n)/g, ' ')}\n;}`));
  // The last statement's semicolon is the caller's, so that statement can be rewritten but not dropped.
  const bodyEnd = WRAPPER.length + text.length;
  return edits
    .filter(({ kind, end }) => end <= bodyEnd || kind === 'do-while')
    .map((edit) => ({
      ...edit,
      start: edit.start + shift,
      end: Math.min(edit.end, bodyEnd) + shift,
      replacement: edit.replacement.replace(/ (?=\r?\n)/g, '\\'),
    }));
}

function spreadOver(edits: Edit[]): Edit[] {
  if (edits.length <= MOST_OF_A_TABLE) return edits;
  const step = (edits.length - 1) / (MOST_OF_A_TABLE - 1);
  return Array.from({ length: MOST_OF_A_TABLE }).flatMap((_, index) => edits[Math.round(index * step)] ?? []);
}
