import { mean } from '../../system/collections.js';
import { nameOf, type SyntaxNode } from '../rust/parse.js';
import type { SourceMeasures } from './result.js';
import { type Counted, nodesOf } from './translation.js';

type Measured = SourceMeasures['complexity']['worst'][number];

const WORST_SHOWN = 5;

/** How many paths a node adds. Keywords stand for their expressions, since they are also seen inside macros. */
const PATHS: Record<string, (node: SyntaxNode) => number> = {
  if: () => 1,
  while: () => 1,
  loop: () => 1,
  for: ({ parent }) => Number(/^(for_expression|token_tree)$/.test(parent?.type ?? '')),
  else: ({ parent }) => Number(parent?.type === 'let_declaration'),
  try_expression: () => 1,
  match_arm: () => 1,
  match_block: ({ namedChildren }) => -Number(namedChildren.some(({ type }) => type === 'match_arm')),
  '&&': isOperator,
  '||': isOperator,
};

/** McCabe's. A closure is part of its function, and a nested function is one of its own. */
export function complexityOf(translation: Counted[]): SourceMeasures['complexity'] {
  const functions = translation.flatMap(functionsIn);
  return {
    functions: functions.length,
    mean: functions.length > 0 ? mean(functions.map(({ complexity }) => complexity)) : null,
    worst: functions.sort((a, b) => b.complexity - a.complexity).slice(0, WORST_SHOWN),
  };
}

function functionsIn(counted: Counted): Measured[] {
  const functions: Measured[] = [];
  let open: { end: number; measured: Measured }[] = [];
  for (const node of nodesOf(counted, ['function_item', ...Object.keys(PATHS)])) {
    open = open.filter(({ end }) => node.startIndex < end);
    const innermost = open.at(-1)?.measured;
    if (node.type === 'function_item') {
      const measured = {
        name: nameOf(node) ?? '',
        file: counted.file,
        line: node.startPosition.row + 1,
        complexity: 1,
      };
      functions.push(measured);
      open.push({ end: node.endIndex, measured });
    } else if (innermost) innermost.complexity += PATHS[node.type]?.(node) ?? 0;
  }
  return functions;
}

/** Not a closure without arguments, or a reference to a reference. */
function isOperator({ parent }: SyntaxNode): number {
  return Number(/^(binary_expression|let_chain)$/.test(parent?.type ?? ''));
}
