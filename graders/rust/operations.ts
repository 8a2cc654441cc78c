import { argumentsOf } from './expressions.js';
import type { SyntaxNode } from './parse.js';

const METHODS: Record<string, string> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  rem: '%',
  shl: '<<',
  shr: '>>',
  neg: '-',
  xor: '^',
};

export const OPERATIONS = ['binary_expression', 'compound_assignment_expr', 'call_expression'];

/** Its operator as the C would spell it, and its operands. `a.wrapping_add(b)` is one too. */
export function operationOf(node: SyntaxNode): { operator: string; operands: SyntaxNode[] } | undefined {
  if (node.type === 'call_expression') {
    const callee = node.firstNamedChild;
    const method = /^(?:wrapping_|checked_|overflowing_|saturating_|bit)(\w+)$/.exec(
      callee?.childForFieldName('field')?.text ?? '',
    )?.[1];
    const [operator, receiver] = [METHODS[method ?? ''], callee?.firstNamedChild];
    return operator && receiver ? { operator, operands: [receiver, ...argumentsOf(node)] } : undefined;
  }
  const operator = OPERATIONS.includes(node.type) ? node.childForFieldName('operator')?.type : undefined;
  if (!operator) return undefined;
  const operands = ['left', 'right'].flatMap((side) => node.childForFieldName(side) ?? []);
  return { operator: node.type === 'binary_expression' ? operator : operator.slice(0, -1), operands };
}
