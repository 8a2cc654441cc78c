import type { SyntaxNode } from 'tree-sitter';
import { bytesOf, type Language, numberOf } from './literals.js';

export const NUMBER_LITERALS = ['number_literal', 'integer_literal', 'float_literal'];

/** The expression that each named constant stands for. */
export type Constants = { language: Language; named: Map<string, SyntaxNode> };

const OPERATORS: Record<string, (a: bigint, b: bigint) => bigint | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? undefined : a / b),
  '|': (a, b) => a | b,
  '&': (a, b) => a & b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => (b >= 0n && b < 64n ? a << b : undefined),
  '>>': (a, b) => (b >= 0n && b < 64n ? a >> b : undefined),
};

const DEEPEST = 12;

/** The value of an expression that holds only integers, characters and named constants, such as `(1 << BITS) - 1`. */
export function fold(node: SyntaxNode | null | undefined, constants: Constants, depth = 0): bigint | undefined {
  if (!node || depth > DEEPEST) return undefined;
  const inner = (child: SyntaxNode | null | undefined): bigint | undefined => fold(child, constants, depth + 1);
  if (NUMBER_LITERALS.includes(node.type)) {
    const number = numberOf(node.text, constants.language);
    return typeof number === 'bigint' ? number : undefined;
  }
  switch (node.type) {
    case 'char_literal': {
      const bytes = bytesOf(node.text);
      return bytes.length === 1 ? BigInt(bytes.charCodeAt(0)) : undefined;
    }
    case 'identifier':
      return inner(constants.named.get(node.text));
    case 'parenthesized_expression':
      return inner(node.firstNamedChild);
    case 'cast_expression':
    case 'type_cast_expression':
      return inner(node.childForFieldName('value'));
    case 'unary_expression':
    case 'negative_literal': {
      const size = node.firstChild?.type === '-' ? inner(node.lastNamedChild) : undefined;
      return size && -size;
    }
    case 'binary_expression': {
      const operator = OPERATORS[node.childForFieldName('operator')?.type ?? ''];
      const right = operator && inner(node.childForFieldName('right'));
      const left = right === undefined ? undefined : inner(node.childForFieldName('left'));
      return left === undefined || right === undefined ? undefined : operator?.(left, right);
    }
    default:
      return undefined;
  }
}
