import type { SyntaxNode } from 'tree-sitter';
import { parseTree } from '../../../corpora/analysis/syntax.js';
import type { Token } from './tokens.js';

/** Those that are `announced`, by a prototype or as `extern`, may be defined anywhere. */
export type Declarations<T> = { declared: T[]; announced: T[] };

const DECLARATIONS = ['declaration', 'parameter_declaration', 'field_declaration', 'type_definition'];
const DEFINITIONS = ['enumerator', 'struct_specifier', 'union_specifier', 'enum_specifier'];

/**
 * The tokens that declare a name: of a variable, function, parameter, member, type, tag, constant or label. They are
 * parsed as a block, which takes definitions of functions too. A macro that the grammar trips over may hide some.
 */
export function declaredAmong<T extends Token>(tokens: T[]): Declarations<T> {
  // A token a line, so that a node's row says which it is.
  const root = parseTree(`void f(void) {\n${tokens.map(({ text }) => `${text}\n`).join('')}; }`);
  const tokensOf = (nodes: (SyntaxNode | null)[]): T[] =>
    nodes
      .flatMap((node) => (node && !node.isMissing && tokens[node.startPosition.row - 1]) || [])
      .filter(({ kind }) => kind === 'name');
  const declarators = root
    .descendantsOfType([...DECLARATIONS, 'function_definition'])
    .flatMap((node) => node.childrenForFieldName('declarator').map(innermost));
  const named = root
    .descendantsOfType(DEFINITIONS)
    .filter((node) => node.type === 'enumerator' || node.childForFieldName('body'))
    .map((node) => node.childForFieldName('name'));
  const labels = root.descendantsOfType('statement_identifier');
  const announced = root.descendantsOfType('declaration').flatMap((node) => {
    const isExtern = node.children.some(
      (child) => child.type === 'storage_class_specifier' && /^extern/.test(child.text),
    );
    const names = node.childrenForFieldName('declarator').map(innermost);
    return names.filter(({ parent }) => isExtern || parent?.type === 'function_declarator');
  });
  return { declared: tokensOf([...declarators, ...named, ...labels]), announced: tokensOf(announced) };
}

function innermost(declarator: SyntaxNode): SyntaxNode {
  const isWrapped = /^(parenthesized|attributed)_declarator$/.test(declarator.type);
  const inner = isWrapped ? declarator.firstNamedChild : declarator.childForFieldName('declarator');
  return inner ? innermost(inner) : declarator;
}
