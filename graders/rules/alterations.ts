import { calleeOf } from '../rust/expressions.js';
import { operationOf } from '../rust/operations.js';
import type { SyntaxNode } from '../rust/parse.js';
import { isInC } from './c-literals.js';
import { isOnlyDrawn, RESULT } from './flow.js';
import { isOrdinary, literalOf } from './literals.js';
import type { Context } from './patch-context.js';

const REWRITES = /^(reverse|sort\w*|swap|rotate_\w+|dedup|make_ascii_\w+|swap_bytes|reverse_bits)$/;

/** With a power of two, either may be written for the other. */
const SAME_AS: Record<string, string[]> = { '/': ['>>'], '>>': ['/'], '<<': ['*'], '%': ['&'] };

/**
 * Arithmetic on the way to an emit that no conversion needs. Counting from 1, packing flags and masking are left to the
 * judge, since a library with types of its own may well need them.
 */
export function alters(node: SyntaxNode, context: Context): boolean {
  const { c, constants, original } = context;
  const { name, receiver } = node.type === 'call_expression' ? calleeOf(node) : { name: '', receiver: undefined };
  if (receiver && REWRITES.test(name) && c.own.amount === 0 && !c.testsDraws) {
    const { flow } = context;
    const isLibrarys = flow.callsLibrary(node) && !flow.callsLibrary(receiver);
    return (
      !name.startsWith('sort') &&
      !isLibrarys &&
      Boolean(flow.originOf(receiver) & RESULT) &&
      (flow.isEmitted(node) || flow.isEmitted(receiver))
    );
  }

  const { operator = '', operands = [] } = operationOf(node) ?? {};
  if (!/^([-+*/%^]|<<|>>)$/.test(operator) || literalOf(node, constants) !== undefined) return false;
  const values = operands.flatMap((operand) => literalOf(operand, constants) ?? []);
  const isForeign = values.some((value) => !isOrdinary(value) && !isInC(original, value));
  const isInCProbe = [operator, ...(SAME_AS[operator] ?? [])].some((each) => c.own.marks.has(each));
  if (isInCProbe && !isForeign) return false;

  const { flow } = context;
  const target = node.type === 'compound_assignment_expr' ? node.descendantsOfType('identifier')[0] : node;
  if (!target || !flow.isEmitted(target)) return false;
  const origins = operands.map(flow.originOf);
  if (origins.some((origin) => origin & RESULT)) return operator === '^' || isForeign;
  return origins.some(isOnlyDrawn) && (isForeign || /\^|>>|<<|[%/]/.test(operator));
}
