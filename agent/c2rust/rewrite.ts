import type { Edit } from '../../graders/rust/edit.js';
import { parseRust, type SyntaxNode } from '../../graders/rust/parse.js';

/** A node's text, with the rules applied to all that is inside it. */
export type TextOf = (node: SyntaxNode | null | undefined) => string;

/** For each type of node, the text to put in its place, or nothing to leave it. */
export type Rules = Record<string, (node: SyntaxNode, textOf: TextOf) => string | undefined>;

/** Rewrites from the leaves up, so that unlike with `applyEdits`, edits may nest. */
export function rewrite(source: string, rules: Rules): string {
  // The outermost edits so far, from the end of the source to its start.
  const edits: Edit[] = [];
  for (const node of parseRust(source).descendantsOfType(Object.keys(rules)).reverse()) {
    const { startIndex: start, endIndex: end } = node;
    const firstInside = edits.findLastIndex((edit) => edit.start >= end) + 1;
    const textOf: TextOf = (part) =>
      part ? edited(source, part.startIndex, part.endIndex, edits.slice(firstInside)) : '';
    const text = rules[node.type]?.(node, textOf);
    if (text !== undefined) edits.splice(firstInside, edits.length, { start, end, text });
  }
  return edited(source, 0, source.length, edits);
}

function edited(source: string, from: number, to: number, lastFirst: Edit[]): string {
  let [result, rest] = ['', to];
  for (const { start, end, text } of lastFirst.filter((edit) => from <= edit.start && edit.end <= to)) {
    result = text + source.slice(end, rest) + result;
    rest = start;
  }
  return source.slice(from, rest) + result;
}
