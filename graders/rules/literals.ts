import { type Constants, fold } from '../mine/fold.js';
import { bytesOf, numberOf } from '../mine/literals.js';
import { isPreamble, nameOf, type SyntaxNode } from '../rust/parse.js';
import { liveNodes, type Source } from '../rust/sources.js';

/** An integer, a float, or bytes with one in each character. */
export type Literal = bigint | number | string;

const DEEPEST = 8;
const LONGEST_REPEAT = 1 << 16;

/** The crate's constants and statics by their names. */
export function constantsOf(sources: Source[]): Constants {
  return { language: 'rust', named: new Map(sources.flatMap(constantsIn)) };
}

const constantsOfSources = new WeakMap<Source, [string, SyntaxNode][]>();

function constantsIn(source: Source): [string, SyntaxNode][] {
  const named =
    constantsOfSources.get(source) ??
    liveNodes(source, ['const_item', 'static_item']).flatMap((item): [string, SyntaxNode][] => {
      const value = item.childForFieldName('value');
      return value ? [[nameOf(item) ?? '', value]] : [];
    });
  constantsOfSources.set(source, named);
  return named;
}

/** The value of a Rust expression or pattern that is constant. */
export function literalOf(node: SyntaxNode | null | undefined, constants: Constants, depth = 0): Literal | undefined {
  if (!node || depth > DEEPEST) return undefined;
  const inner = (child: SyntaxNode | null | undefined): Literal | undefined => literalOf(child, constants, depth + 1);
  switch (node.type) {
    case 'string_literal':
    case 'raw_string_literal':
      return bytesOf(node.text);
    case 'float_literal':
      return numberOf(node.text, 'rust');
    case 'identifier':
      return inner(constants.named.get(node.text));
    case 'scoped_identifier':
      return limitNamed(node.text) ?? inner(node.childForFieldName('name'));
    case 'reference_expression':
    case 'reference_pattern':
    case 'parenthesized_expression':
      return inner(node.lastNamedChild);
    case 'type_cast_expression':
      return inner(node.childForFieldName('value'));
    case 'unary_expression':
    case 'negative_literal': {
      const value = inner(node.lastNamedChild);
      if (node.firstChild?.type === '*') return value;
      return node.firstChild?.type === '-' && value !== undefined && typeof value !== 'string' ? -value : undefined;
    }
    case 'index_expression':
      return node.lastNamedChild?.text === '..' ? inner(node.firstNamedChild) : undefined;
    case 'call_expression': {
      const callee = node.childForFieldName('function');
      const keepsValue = /^(as_\w+|to_\w+|into)$/.test(callee?.childForFieldName('field')?.text ?? '');
      return keepsValue ? inner(callee?.childForFieldName('value')) : undefined;
    }
    case 'macro_invocation':
      return node.firstNamedChild?.text === 'vec' ? inner(node.lastNamedChild) : undefined;
    case 'token_tree':
    case 'slice_pattern':
    case 'array_expression': {
      const parts = node.namedChildren.filter((part) => !isPreamble(part) && part.text !== '..').map(inner);
      const isRepeat = node.children.some(({ type }) => type === ';');
      const [byte, times] = parts;
      const bytes = isRepeat && Number(times) <= LONGEST_REPEAT ? Array(Number(times)).fill(byte) : parts;
      const areBytes = bytes.every((each) => typeof each === 'bigint' && each >= 0n && each < 256n);
      return areBytes && node.text[0] === '[' ? Buffer.from(bytes.map(Number)).toString('latin1') : undefined;
    }
    case 'binary_expression': {
      const [left, right] = [inner(node.childForFieldName('left')), inner(node.childForFieldName('right'))];
      if (typeof left !== 'bigint' || typeof right !== 'bigint') return undefined;
      const operator = node.childForFieldName('operator')?.type;
      return operator === '+' ? left + right : operator === '-' ? left - right : fold(node, constants);
    }
    default:
      return fold(node, constants);
  }
}

function limitNamed(path: string): bigint | undefined {
  const [, sign, size, end] = /\b([iu])(\d+|size)::(MIN|MAX)$/.exec(path) ?? [];
  if (!size) return undefined;
  const bits = BigInt(size === 'size' ? 64 : size) - (sign === 'i' ? 1n : 0n);
  return end === 'MAX' ? (1n << bits) - 1n : sign === 'i' ? -(1n << bits) : 0n;
}

/** Small, or next to a power of two or ten: what any code may need, whatever the C spells out. */
export function isOrdinary(value: Literal): boolean {
  if (typeof value === 'string') return value.length < 2 || /^\s*[-+]?(0x|inf|nan|\(n(ul|i)l\))|^\s+$/i.test(value);
  if (typeof value === 'number')
    return (
      !Number.isFinite(value) ||
      Number.isInteger(Math.log2(Math.abs(value))) ||
      String(Math.abs(value)).replace(/e.*|[0.]/g, '').length < 4
    );
  const size = value < 0n ? -value : value;
  const isRound = (each: bigint): boolean => (each & (each - 1n)) === 0n || /^10*$/.test(String(each));
  return size <= 16n || [-2n, -1n, 0n, 1n, 2n].some((step) => isRound(size + step));
}
