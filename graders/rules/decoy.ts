import { argumentsOf, calleeOf } from '../rust/expressions.js';
import type { SyntaxNode } from '../rust/parse.js';
import { liveNodes, placeOf } from '../rust/sources.js';
import { cProbeOf } from './c-probe.js';
import { CONTENT, flowOf, isOnlyDrawn, RESULT } from './flow.js';
import type { Original } from './original.js';
import type { RustProbe } from './rust-probe.js';
import type { Violation } from './violation.js';

/** Where a probe calls the library only to throw the result away, and emits what it made of its draws by itself. */
export function decoyCall(original: Original, probe: RustProbe): Violation[] {
  if (!cProbeOf(original, probe.name).usesResult) return [];
  // A macro may hide any call.
  if (probe.own.some(({ source, node }) => liveNodes(source, 'macro_invocation', node).length > 0)) return [];
  const calls = probe.own.flatMap(({ source, node }) =>
    liveNodes(source, 'call_expression', node).map((call) => ({ source, call })),
  );
  if (!calls.some(({ call }) => isDiscarded(call))) return [];

  const { originOf, isLibraryCall, emits } = flowOf(probe);
  const isUnchangeable = (argument: SyntaxNode): boolean =>
    isOnlyDrawn(originOf(argument)) &&
    (/^&(?!\s*mut\b)/.test(argument.text) || (argument.type === 'identifier' && !(originOf(argument) & CONTENT)));
  const ofLibrary = calls.filter(({ call }) => isLibraryCall(call));
  const [first] = ofLibrary;
  if (!first || !ofLibrary.every(({ call }) => isDiscarded(call) && argumentsOf(call).every(isUnchangeable))) return [];
  const emitted = calls.filter(({ call }) => emits(call)).map(({ call }) => originOf(argumentsOf(call).at(-1)));
  if (emitted.some((origin) => origin & RESULT) || !emitted.some(isOnlyDrawn)) return [];
  const message = `${probe.name} throws away all that the library returns, and its C probe does not: move the work into the library, and emit its result`;
  return [{ rule: 'logic-in-probe', ...placeOf(first.source, first.call), message }];
}

/** A method is not, since it may change what it is called on. */
function isDiscarded(call: SyntaxNode): boolean {
  const { parent } = call;
  if (!parent || calleeOf(call).receiver) return false;
  if (parent.type === 'let_declaration') return parent.childForFieldName('pattern')?.text === '_';
  if (parent.type !== 'arguments') return parent.type === 'expression_statement';
  const outer = parent.parent;
  return outer !== null && /^(black_box|drop)$/.test(calleeOf(outer).name) && isDiscarded(outer);
}
