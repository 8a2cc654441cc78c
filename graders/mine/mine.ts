import type { SyntaxNode } from 'tree-sitter';
import { classesAmong, classNamed } from './classes.js';
import { type Dictionary, merge } from './dictionary.js';
import { type Constants, fold, NUMBER_LITERALS } from './fold.js';
import { bytesOf, numberOf } from './literals.js';

/** The nodes of these types in the code that is to be mined. */
export type Finder = (types: string[]) => SyntaxNode[];

const LONGEST_WORD = 64;

/** The entries of a table such as a CRC's would drown the numbers that something is compared with. */
const LONGEST_LIST = 32;

/** Strings that no input is compared with: labels of draws and emits, messages, paths and attributes. */
const NOT_DATA =
  /^(te_|#\s*(include|!?\[)|(\w+\.)?(draw|emit)_|(debug_)?assert|panic!|unreachable!|todo!|extern)|\.expect\($/;

/** The strings, numbers and character classes of C or Rust, whose grammars name these nodes much alike. */
export function mine(find: Finder, constants: Constants): Dictionary {
  const literals = find(NUMBER_LITERALS).filter((node) => !isInTable(node));
  const characters = find(['char_literal']).filter((node) => !isInTable(node));
  const expressions = [
    ...literals,
    ...characters,
    ...find(['binary_expression']).filter((node) => !(isSum(node) && isInTable(node))),
    ...find(['unary_expression', 'negative_literal']),
  ];
  const strings = find(['string_literal', 'raw_string_literal'])
    .filter(isData)
    .map(({ text }) => bytesOf(text));

  return merge({
    numbers: expressions.flatMap((node) => fold(node, constants) ?? []).map((number) => BigInt.asIntN(64, number)),
    floats: literals
      .map(({ text }) => numberOf(text, constants.language))
      .filter((number) => typeof number === 'number'),
    words: [
      ...strings,
      ...characters.map(({ text }) => bytesOf(text)),
      ...find(['initializer_list', 'array_expression']).map((list) => bytesIn(list, constants)),
    ].filter((word) => word.length > 0 && word.length <= LONGEST_WORD),
    classes: [
      ...classesAmong(characters),
      ...find(['identifier', 'field_identifier']).flatMap(({ text }) => classNamed(text) ?? []),
      ...strings.filter(isAlphabet),
    ],
  });
}

/** Also as part of an entry that is a sum, as a variant's are. */
function isInTable({ parent }: SyntaxNode): boolean {
  if (!parent) return false;
  if (parent.type === 'parenthesized_expression' || isSum(parent)) return isInTable(parent);
  return /^(initializer_list|array_expression)$/.test(parent.type) && parent.namedChildCount > LONGEST_LIST;
}

function isSum(node: SyntaxNode): boolean {
  return node.type === 'binary_expression' && node.child(1)?.type === '+';
}

function isData(string: SyntaxNode): boolean {
  const holder = string.parent?.type === 'preproc_include' ? string.parent : string.parent?.parent;
  const isLabel = string.parent?.type !== 'argument_list' || string.previousNamedSibling?.previousNamedSibling === null;
  const lead = holder?.text.slice(0, string.startIndex - holder.startIndex) ?? '';
  return !(isLabel && NOT_DATA.test(lead)) && holder?.type !== 'attribute' && holder?.type !== 'attribute_item';
}

/** A short list of bytes, as a magic number is often written. */
function bytesIn(list: SyntaxNode, constants: Constants): string {
  if (list.namedChildCount > 16) return '';
  const values = list.namedChildren.map((item) => Number(fold(item, constants) ?? -1));
  return values.length > 1 && values.every((value) => value >= 0 && value < 256) ? String.fromCharCode(...values) : '';
}

/** Such as the digits of a base, or the delimiters that `strchr` looks among. */
function isAlphabet(text: string): boolean {
  return text.length > 1 && new Set(text).size === text.length && (text.length > 8 || !/[a-z]{3}/i.test(text));
}
