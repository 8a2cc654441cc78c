import { isPreamble, remembering, type SyntaxNode } from './parse.js';

type Callee = { name: string; qualifier?: string; receiver?: SyntaxNode };

/** `receiver` is set for a method, and `qualifier` for a path such as `Vec::new`. */
export const calleeOf: (call: SyntaxNode) => Callee = remembering((call) => {
  const written = call.firstNamedChild;
  const callee = written?.type === 'generic_function' ? written.firstNamedChild : written;
  const name = (callee?.lastNamedChild ?? callee)?.text.replace(/^r#/, '') ?? '';
  if (callee?.type === 'field_expression') return { name, receiver: callee.firstNamedChild ?? undefined };
  return { name, qualifier: callee?.childForFieldName('path')?.text };
});

export const operandsOf = remembering((call): SyntaxNode[] => {
  const { receiver } = calleeOf(call);
  return [...(receiver ? [receiver] : []), ...argumentsOf(call)];
});

/** The parts that an expression's value is made of. What only chooses among them, or gives a size, is not one. */
export const partsOf = remembering((node): SyntaxNode[] => {
  const children = node.namedChildren.filter((child) => !isPreamble(child));
  switch (node.type) {
    case 'block':
      return children.slice(-1).filter(({ text }) => !text.endsWith(';'));
    case 'if_expression':
    case 'match_expression':
    case 'match_arm':
    case 'closure_expression':
      return children.slice(1);
    case 'index_expression':
      return children.slice(0, 1);
    case 'token_tree': {
      const size = node.children.find(({ type }) => type === ';');
      return children.filter(({ startIndex }) => !size || startIndex < size.startIndex);
    }
    default:
      return /^(for|while|loop)_expression$|^(let_|parameters?$)|_pattern$/.test(node.type) ? [] : children;
  }
});

export const BINDINGS = [
  'let_declaration',
  'let_condition',
  'for_expression',
  'match_expression',
  'assignment_expression',
  'compound_assignment_expr',
];

/** The variables that a `let`, a loop, a match or an assignment sets, and the value that it sets them from. */
export const bindingOf = remembering((node): { names: SyntaxNode[]; value: SyntaxNode | null } | undefined => {
  if (!BINDINGS.includes(node.type)) return undefined;
  const left = node.childForFieldName('left');
  if (left)
    return {
      names: namesIn(left).slice(0, left.type === 'tuple_expression' ? undefined : 1),
      value: node.childForFieldName('right'),
    };
  const arms = node.type === 'match_expression' ? (node.childForFieldName('body')?.namedChildren ?? []) : [];
  const patterns = [
    node.childForFieldName('pattern'),
    ...arms.map((arm) => arm.childForFieldName('pattern')?.firstNamedChild),
  ];
  return { names: patterns.flatMap(namesIn), value: node.childForFieldName('value') };
});

export function namesIn(pattern: SyntaxNode | null | undefined): SyntaxNode[] {
  return (
    pattern
      ?.descendantsOfType(['identifier', 'shorthand_field_identifier'])
      .filter(({ text }) => /^[a-z_]/.test(text)) ?? []
  );
}

export function parametersOf(helper: SyntaxNode): (SyntaxNode | null)[] {
  const parameters = helper.childForFieldName('parameters')?.namedChildren ?? [];
  return parameters.filter(({ type }) => type === 'parameter').map((each) => each.childForFieldName('pattern'));
}

export function functionAround(node: SyntaxNode): SyntaxNode | null {
  let around = parentOf(node);
  while (around && around.type !== 'function_item') around = parentOf(around);
  return around;
}

export const parentOf = remembering(({ parent }) => parent);

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.lastNamedChild?.namedChildren ?? [];
}
