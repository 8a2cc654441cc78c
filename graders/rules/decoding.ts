import type { Constants } from '../mine/fold.js';
import { OPERATIONS, operationOf } from '../rust/operations.js';
import type { SyntaxNode } from '../rust/parse.js';
import { liveNodes, placeOf } from '../rust/sources.js';
import { isInC } from './c-literals.js';
import { cProbeOf } from './c-probe.js';
import { CONTENT, flowOf, RESULT } from './flow.js';
import { literalOf } from './literals.js';
import type { Original } from './original.js';
import type { RustProbe } from './rust-probe.js';
import type { Violation } from './violation.js';

const LEAST_STEPS = 2;

/**
 * Where a probe works on the bytes that it drew with the project's own constants, and its C probe does not. That is a
 * part of the algorithm, however much of the library the probe also calls.
 */
export function decodingInProbe(original: Original, probe: RustProbe, constants: Constants): Violation[] {
  const c = cProbeOf(original, probe.name);
  // A C probe that works on bits too may do it with constants that cannot be seen here, as `sizeof` is.
  if (!c.callsProject || ['<<', '>>', '%', '^'].some((operator) => c.own.marks.has(operator))) return [];
  const isOfProject = (spellings: bigint[]): boolean =>
    !spellings.some((value) => c.own.marks.has(String(value))) && spellings.some((value) => isInC(original, value));
  const operations = probe.own.flatMap(({ source, node }) =>
    liveNodes(source, OPERATIONS, node).map((each) => ({ source, node: each })),
  );
  const suspects = operations.filter(({ node }) => isOfProject(spellingsOf(node, constants)));
  if (suspects.length === 0) return [];

  const { originOf } = flowOf(probe);
  const shifts = operations.filter(({ node }) => isShiftByVariable(node, constants));
  const isOwn = ({ node }: { node: SyntaxNode }): boolean => !(originOf(node) & RESULT);
  const first = suspects.filter(isOwn).find(({ node }) => originOf(node) & CONTENT);
  if (!first || [...suspects, ...shifts].filter(isOwn).length < LEAST_STEPS) return [];
  const message = `${probe.name} computes with the bytes that it drew, and its C probe does not: move the work into the library, and call that`;
  return [{ rule: 'logic-in-probe', ...placeOf(first.source, first.node), message }];
}

function isShiftByVariable(node: SyntaxNode, constants: Constants): boolean {
  const { operator = '', operands = [] } = operationOf(node) ?? {};
  return /^(<<|>>)$/.test(operator) && operands.every((operand) => literalOf(operand, constants) === undefined);
}

/** The constants with which the same could be written. None where converting may need it. */
function spellingsOf(node: SyntaxNode, constants: Constants): bigint[] {
  const { operator = '', operands = [] } = operationOf(node) ?? {};
  const [value, ...others] = operands.flatMap((operand) => literalOf(operand, constants) ?? []);
  if (typeof value !== 'bigint' || value <= 0n || others.length > 0) return [];
  if (/^(<<|>>)$/.test(operator)) return spellingsOfWidth(value);
  if (operator === '&') return spellingsOfWidth(exponentOf(value + 1n));
  if (!/^[*/%]$/.test(operator)) return [];
  const exponent = exponentOf(value);
  if (exponent !== undefined) return spellingsOfWidth(exponent);
  return isForConverting(value) || /^(10+|255)$/.test(String(value)) ? [] : [value];
}

function spellingsOfWidth(bits: bigint | undefined): bigint[] {
  return bits === undefined || bits > 64n || isForConverting(bits) ? [] : [bits, 1n << bits, (1n << bits) - 1n];
}

/** Sizes, and the widths in which bytes, hexadecimal digits and UTF-8 are split and joined. */
function isForConverting(value: bigint): boolean {
  return value <= 6n || value % 4n === 0n || value === 18n;
}

/** Of a power of two. */
function exponentOf(value: bigint): bigint | undefined {
  return (value & (value - 1n)) === 0n ? BigInt(value.toString(2).length - 1) : undefined;
}
