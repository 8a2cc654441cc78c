import type { SyntaxNode } from 'tree-sitter';

const PRINTS = /^(v?printf|puts|putchar|perror|syslog)$/;
const LOGGING_WORDS = ['log', 'debug', 'dbg', 'trace', 'warn', 'warning'];

/** Whether this only asserts, logs or frees. No probe can see those, so a fault there would say nothing of the probes. */
export function isQuiet(node: SyntaxNode): boolean {
  const parts = (...fields: string[]): SyntaxNode[] => fields.flatMap((field) => node.childForFieldName(field) ?? []);
  const inside = (): SyntaxNode[] => node.namedChildren.filter(({ type }) => type !== 'comment');
  switch (node.type) {
    case 'call_expression':
      return isQuietCall(node);
    case 'expression_statement':
    case 'compound_statement':
    case 'else_clause':
      return inside().length > 0 && inside().every(isQuiet);
    case 'if_statement':
      return parts('consequence', 'alternative').every(isQuiet) && !parts('condition').some(mayHaveEffect);
    default:
      return false;
  }
}

/** A macro such as `WINDOW_LOG` is a number, so only these names tell. */
export function isQuietMacro(name: string): boolean {
  return /assert/i.test(name) || LOGGING_WORDS.includes(name.toLowerCase());
}

function isQuietCall(call: SyntaxNode): boolean {
  const name = call.childForFieldName('function')?.text ?? '';
  const args = call.childForFieldName('arguments')?.namedChildren ?? [];
  if (/assert/i.test(name) || name === 'free' || PRINTS.test(name)) return true;
  if (args.some(({ text }) => text === 'stderr' || text === 'stdout')) return true;
  // The result of a logarithm is used.
  return call.parent?.type === 'expression_statement' && wordsOf(name).some((word) => LOGGING_WORDS.includes(word));
}

function mayHaveEffect(condition: SyntaxNode): boolean {
  return condition.descendantsOfType(['call_expression', 'assignment_expression', 'update_expression']).length > 0;
}

function wordsOf(name: string): string[] {
  return name.split(/_|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}
