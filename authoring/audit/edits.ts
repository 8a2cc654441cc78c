import type { SyntaxNode } from 'tree-sitter';
import { neighboursOf } from './constants.js';

export type EditKind =
  keyof typeof SWAPS | 'constant' | 'negation' | 'dropped-operator' | 'dropped-statement' | 'do-while';

/** The text from `start` up to `end` gives way to `replacement`. */
export type Edit = { kind: EditKind; start: number; end: number; replacement: string };

/** Comparisons move by one, which is the likeliest slip and the hardest to catch. */
const SWAPS = {
  relational: { '<': '<=', '<=': '<', '>': '>=', '>=': '>', '==': '!=', '!=': '==' },
  arithmetic: {
    ...{ '+': '-', '-': '+', '*': '/', '/': '*', '%': '/', '++': '--', '--': '++' },
    ...{ '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '%=': '/=' },
  },
  bitwise: {
    ...{ '&': '|', '|': '&', '^': '|', '<<': '>>', '>>': '<<' },
    ...{ '&=': '|=', '|=': '&=', '^=': '|=', '<<=': '>>=', '>>=': '<<=' },
  },
  logical: { '&&': '||', '||': '&&' },
};

/** The edits to this node itself. */
export function editsOf(node: SyntaxNode): Edit[] {
  const operator = node.childForFieldName('operator');
  switch (node.type) {
    case 'binary_expression':
    case 'assignment_expression':
    case 'update_expression':
      return operator ? swapsOf(operator) : [];
    case 'unary_expression':
      return operator && operator.text !== '+' ? [edit('dropped-operator', operator, '')] : [];
    case 'number_literal':
    case 'char_literal':
      return neighboursOf(node.text).map((neighbour) => edit('constant', node, neighbour));
    case 'if_statement':
    case 'while_statement':
    case 'for_statement':
    case 'conditional_expression':
      return negationOf(node);
    case 'do_statement':
      return [...negationOf(node), ...asWhileLoop(node)];
    case 'expression_statement':
    case 'break_statement':
    case 'continue_statement':
    case 'goto_statement':
      return node.text === ';' ? [] : [edit('dropped-statement', node, ';')];
    case 'return_statement':
      // Without one that has a value, the result would often be undefined.
      return node.namedChildCount > 0 ? [] : [edit('dropped-statement', node, ';')];
    default:
      return [];
  }
}

function swapsOf(operator: SyntaxNode): Edit[] {
  return (Object.entries(SWAPS) as [EditKind, Record<string, string>][]).flatMap(([kind, swaps]) => {
    const other = swaps[operator.text];
    return other ? edit(kind, operator, other) : [];
  });
}

function negationOf(node: SyntaxNode): Edit[] {
  const condition = variableConditionOf(node);
  if (!condition) return [];
  const { type, text } = condition;
  return [edit('negation', condition, type === 'parenthesized_expression' ? `(!${text})` : `!(${text})`)];
}

function asWhileLoop(node: SyntaxNode): Edit[] {
  const [condition, body] = [variableConditionOf(node), node.childForFieldName('body')];
  return condition && body ? [edit('do-while', node, `while ${condition.text} ${body.text}`)] : [];
}

/** That of `do { … } while (0)` or `while (1)` is only an idiom. */
export function variableConditionOf(node: SyntaxNode): SyntaxNode | null {
  const condition = node.childForFieldName('condition');
  return condition && /^\(\s*[01]\s*\)$/.test(condition.text) ? null : condition;
}

function edit(kind: EditKind, { startIndex, endIndex }: SyntaxNode, replacement: string): Edit {
  return { kind, start: startIndex, end: endIndex, replacement };
}
