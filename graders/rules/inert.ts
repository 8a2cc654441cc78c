import { ancestorsOf, isPreamble, type SyntaxNode } from '../rust/parse.js';

/** Methods that change what they are called on. */
const CHANGES =
  /^(push\w*|pop\w*|extend\w*|insert|remove|clear|truncate|re(verse|size|place|tain)|swap|fill|sort\w*|set|store|fetch_\w+|emit_\w+)$/;

/** It yields no value, leaves early for none, and changes nothing but what is its own or is there only for checking. */
export function changesNothing(node: SyntaxNode, debugNames: Set<string>): boolean {
  const locals = node
    .descendantsOfType('let_declaration')
    .flatMap((each) => each.childForFieldName('pattern')?.text.match(/\w+/g) ?? []);
  const isOwn = (target: SyntaxNode | null): boolean =>
    (target?.text.match(/\w+/g) ?? []).some(
      (name, index) => name === 'stderr' || debugNames.has(name) || (index === 0 && locals.includes(name)),
    );
  const assignments = node.descendantsOfType(['assignment_expression', 'compound_assignment_expr']);
  const methods = node
    .descendantsOfType('field_expression')
    .filter((each) => each.parent?.type === 'call_expression' && CHANGES.test(each.lastNamedChild?.text ?? ''));
  const leaves = node.descendantsOfType('return_expression').some(({ namedChildCount }) => namedChildCount > 0);
  const lends = node.descendantsOfType('reference_expression').filter(({ text }) => /^&\s*mut\b/.test(text));
  const targets = [
    ...[...assignments, ...methods].map(({ firstNamedChild }) => firstNamedChild),
    ...lends.map(({ lastNamedChild }) => lastNamedChild),
  ];
  return !leaves && !yieldsValue(node) && targets.every(isOwn);
}

/** A call in a build for checking may be a check. In any other it is work. */
export function callsNothing(node: SyntaxNode | null | undefined): boolean {
  return !node?.descendantsOfType('call_expression').length;
}

function yieldsValue(node: SyntaxNode | null | undefined): boolean {
  if (!node) return false;
  const last = node.namedChildren.findLast((child) => !isPreamble(child));
  switch (node.type) {
    case 'expression_statement':
      return !node.text.endsWith(';') && yieldsValue(last);
    case 'block':
    case 'else_clause':
      return yieldsValue(last);
    case 'if_expression':
      return node.childForFieldName('alternative') !== null && node.namedChildren.slice(1).some(yieldsValue);
    case 'match_expression':
      return node.descendantsOfType('match_arm').some((arm) => yieldsValue(arm.childForFieldName('value')));
    case 'call_expression':
      // Only where the value is used can it be told from a call that checks something.
      return (
        ancestorsOf(node)
          .find(({ type }) => !/^(block|else_clause|if_expression|expression_statement)$/.test(type))
          ?.childForFieldName('return_type') != null || isAssigned(node)
      );
    default:
      return !/^(macro_invocation|let_declaration|empty_statement|\w+_item|(for|while|unit|return|assignment)_expression|compound_assignment_expr)$/.test(
        node.type,
      );
  }
}

function isAssigned(node: SyntaxNode): boolean {
  const user = ancestorsOf(node).find(({ type }) => !/^(block|else_clause|if_expression)$/.test(type));
  return /^(let_declaration|arguments|assignment_expression|binary_expression)$/.test(user?.type ?? '');
}
