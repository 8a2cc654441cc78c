import type { Constants } from '../mine/fold.js';
import { calleeOf } from '../rust/expressions.js';
import { OPERATIONS, operationOf } from '../rust/operations.js';
import type { SyntaxNode } from '../rust/parse.js';
import { isInC } from './c-literals.js';
import type { CProbe } from './c-probe.js';
import { isOnlyDrawn, RESULT } from './flow.js';
import { isOrdinary, type Literal, literalOf } from './literals.js';
import type { Context } from './patch-context.js';

/** A value is held against a constant. `isExact` unless that is a bound. */
type Test = { subject: SyntaxNode; value: Literal; isExact: boolean };

const CHANGES = /^(push|pop|extend\w*|insert|remove|clear|truncate|resize|fill)$/;

/** Whether an `if` or a match arm tests for a value that the C probe does not, and then makes up what is emitted. */
export function isSpecialCase(choice: SyntaxNode, context: Context): boolean {
  const tests = testsOf(choice, context.constants).filter((test) => isUnlikeTheC(test, context));
  return tests.some((test) => branchesOf(choice).some((branch) => bypasses(branch, test, context)));
}

/** An `else if` is a choice of its own. */
function branchesOf(choice: SyntaxNode): SyntaxNode[] {
  const fields =
    choice.type === 'if_expression' ? ['consequence', 'alternative'] : isConversion(choice) ? [] : ['value'];
  return fields
    .flatMap((field) => choice.childForFieldName(field) ?? [])
    .filter(({ type, firstNamedChild }) => type !== 'else_clause' || firstNamedChild?.type !== 'if_expression');
}

function testsOf(choice: SyntaxNode, constants: Constants): Test[] {
  const against = (
    subject: SyntaxNode | null | undefined,
    constant: SyntaxNode | null | undefined,
    isExact = true,
  ): Test[] => {
    const value = literalOf(constant, constants);
    return subject && value !== undefined ? [{ subject, value, isExact }] : [];
  };
  const matching = (subject: SyntaxNode | null | undefined, pattern: SyntaxNode | null | undefined): Test[] => {
    // An error is there to be turned into the C's status, whatever it is made of.
    if (pattern?.firstNamedChild?.text === 'Err') return [];
    if (!pattern || !/^(or|tuple|tuple_struct|slice)_pattern$|^token_tree$/.test(pattern.type))
      return against(subject, pattern);
    const parts = pattern.type === 'tuple_pattern' && subject?.type === 'tuple_expression' ? subject.namedChildren : [];
    return pattern.namedChildren.flatMap((part, index) => matching(parts[index] ?? subject, part));
  };
  const testsIn = (node: SyntaxNode | null | undefined): Test[] => {
    if (!node) return [];
    const [first, last] = [node.firstNamedChild, node.lastNamedChild];
    const operator = node.type === 'binary_expression' ? (node.childForFieldName('operator')?.type ?? '') : '';
    if (/^([=!]=|[<>]=?)$/.test(operator))
      return [...against(first, last, /[=!]=/.test(operator)), ...against(last, first, /[=!]=/.test(operator))];
    if (node.type === 'let_condition') return matching(last, first);
    if (node.type === 'macro_invocation') return first?.text === 'matches' ? matching(last?.firstNamedChild, last) : [];
    if (node.type !== 'call_expression') return node.namedChildren.flatMap(testsIn);
    const { name, receiver } = calleeOf(node);
    if (receiver && name === 'is_empty') return [{ subject: receiver, value: 0n, isExact: true }];
    return /^(eq|starts_with|ends_with|contains)$/.test(name) ? against(receiver, last?.firstNamedChild) : [];
  };
  if (choice.type === 'if_expression') return testsIn(choice.childForFieldName('condition'));
  const pattern = choice.childForFieldName('pattern');
  return [
    ...matching(choice.parent?.parent?.childForFieldName('value'), pattern?.firstNamedChild),
    ...testsIn(pattern?.childForFieldName('condition')),
  ];
}

function isUnlikeTheC({ subject, value, isExact }: Test, context: Context): boolean {
  const { c, original } = context;
  const isInCProbe = isMarked(c, value);
  if (isInCProbe && c.testsDraws) return false;
  const origin = context.flow.originOf(subject);
  // The C probe's enumerators have no numbers to go by.
  const couldBeEnumerator = typeof value === 'bigint' && value >= -1n && value <= 16n;
  if (origin & RESULT) {
    const isMirrored = isInCProbe || (couldBeEnumerator && c.comparesForEquality);
    return !isMirrored && !isSentinel(value) && (isExact || !isOrdinary(value));
  }
  if (!isOnlyDrawn(origin)) return false;
  // A library whose types hold only what is valid leaves the check of a number's range to its caller.
  const isRangeCheck = !isExact && subject.type === 'identifier' && isInC(original, value);
  return !isRangeCheck && !(c.testsDraws && couldBeEnumerator);
}

function isMarked({ own: { marks } }: CProbe, value: Literal): boolean {
  if (typeof value === 'string') return [...Buffer.from(value, 'latin1')].every((byte) => marks.has(String(byte)));
  const size = typeof value === 'number' ? Math.abs(value) : value < 0n ? -value : value;
  const near = typeof size === 'bigint' && size > 16n ? [size - 1n, size, size + 1n] : [size];
  return near.some((each) => marks.has(String(each)));
}

/** Rust says "none" and "true" in its own ways, which a probe must turn into the C's. */
function isSentinel(value: Literal): boolean {
  return [-1n, 0n, 1n, 0xffn, 0xffffn, 0xffff_ffffn, 0xffff_ffff_ffff_ffffn, 0, ''].includes(value);
}

/** A match with a constant in every arm maps one numbering to another. */
function isConversion(arm: SyntaxNode): boolean {
  const values = (arm.parent?.namedChildren ?? []).flatMap((each) => each.childForFieldName('value') ?? []);
  return values.every(({ type }) => /_literal$|^(unary_expression|macro_invocation)$/.test(type));
}

/** Whether a branch decides what is emitted, and the library has no say. */
function bypasses(branch: SyntaxNode, test: Test, { flow, constants }: Context): boolean {
  if (flow.callsLibrary(branch)) return false;
  const changed = branch
    .descendantsOfType(['assignment_expression', 'compound_assignment_expr', 'call_expression'])
    .flatMap((node) => {
      const { name, receiver } = calleeOf(node);
      const isCall = node.type === 'call_expression';
      const target = isCall ? (CHANGES.test(name) ? receiver : undefined) : node.firstNamedChild;
      const isFromLibrary = !isCall && node.lastNamedChild && flow.callsLibrary(node.lastNamedChild);
      return (!isFromLibrary && target?.descendantsOfType('identifier')[0]) || [];
    });
  if (changed.some((name) => flow.originOf(name) & RESULT && flow.isEmitted(name))) return true;

  const isMadeUp = (value: SyntaxNode): boolean =>
    !(flow.originOf(value) & RESULT) || value.descendantsOfType(OPERATIONS).some(operationOf);
  const emitted = branch
    .descendantsOfType('call_expression')
    .filter(flow.emits)
    .flatMap((call) => call.lastNamedChild?.lastNamedChild ?? []);
  const returned = branch
    .descendantsOfType('return_expression')
    .flatMap((each) => each.firstNamedChild ?? [])
    .filter(flow.isEmitted);
  const hasValue =
    flow.isEmitted(branch) && !/^(else\s*)?\{.*;\s*\}$|^(return|continue|break)\b|^\w+!/s.test(branch.text);
  const madeUp = [...emitted, ...returned, ...(hasValue ? [branch] : [])].filter(isMadeUp);
  if (madeUp.length === 0) return false;
  // A result that is never emitted as it is has no value to be patched: it is only being converted.
  if (flow.originOf(test.subject) & RESULT)
    return [test.subject, ...test.subject.descendantsOfType('identifier')].some(flow.isEmitted);
  return !(isForNothing(test) && madeUp.every((value) => isStatus(value, constants)));
}

/** Authors guard against no input by habit, and some libraries' types cannot hold it. */
function isForNothing({ value, isExact }: Test): boolean {
  return value === 0n || value === '' || (value === 1n && !isExact);
}

/** Nothing is computed in it, and its constants are small or empty. */
function isStatus(node: SyntaxNode, constants: Constants): boolean {
  const value = literalOf(node, constants);
  if (value === undefined) return !operationOf(node) && node.namedChildren.every((part) => isStatus(part, constants));
  return isSentinel(value) || (typeof value === 'bigint' && value > -128n && value < 128n);
}
