import type { SyntaxNode } from 'tree-sitter';
import { groupBy } from '../../system/collections.js';
import { bytesOf } from './literals.js';

const ALL_BYTES = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));

/** By the end of a name such as `isdigit` or `is_ascii_digit`. Each is the wider of C's class and Rust's. */
const NAMED: [name: RegExp, members: RegExp][] = [
  [/(xdigit|hexdigit)$/, /[\da-f]/i],
  [/(digit|numeric)$/, /\d/],
  [/(alpha|alphabetic)$/, /[a-z]/i],
  [/(alnum|alphanumeric)$/, /[a-z\d]/i],
  [/(upper|uppercase)$/, /[A-Z]/],
  [/(lower|lowercase)$/, /[a-z]/],
  [/(space|blank)$/, /[\s\x85]/],
  [/(punct|punctuation)$/, /[!-/:-@[-`{-~]/],
  [/(print|graph|graphic)$/, /[ -~]/],
  [/(cntrl|control)$/, /[^ -~\xa0-\xff]/],
];

/** What groups characters: a condition, or the labels of a `switch` or a `match`. */
const GROUPS = [
  'binary_expression',
  'parenthesized_expression',
  'case_statement',
  'or_pattern',
  'range_pattern',
  'range_expression',
  'token_tree',
];

export function classNamed(name: string): string | undefined {
  const [, members] = (/^(is|to)/.test(name) && NAMED.find(([ending]) => ending.test(name))) || [];
  return members && ALL_BYTES.filter((byte) => members.test(byte)).join('');
}

/** The sets of bytes that these character literals test for together, with ranges such as `'a'..='z'` filled in. */
export function classesAmong(characters: SyntaxNode[]): string[] {
  const singles = characters.filter(({ text }) => bytesOf(text).length === 1);
  return [...groupBy(singles, groupOf).values()]
    .filter(({ length }) => length > 1)
    .map((group) => [...new Set(membersOf(group))].sort().join(''));
}

function membersOf(literals: SyntaxNode[]): string[] {
  const members: string[] = [];
  for (let at = 0; at < literals.length; at++) {
    const [low, high] = literals.slice(at, at + 2) as [SyntaxNode, SyntaxNode?];
    const last = high && isRange(low, high) ? high : low;
    members.push(...ALL_BYTES.slice(byteOf(low), byteOf(last) + 1));
    if (last !== low) at++;
  }
  return members;
}

function groupOf(literal: SyntaxNode): number {
  let group = literal;
  while (group.parent && GROUPS.includes(group.parent.type)) group = group.parent;
  return (group.type === 'case_statement' ? (group.parent ?? group) : group).id;
}

function isRange(low: SyntaxNode, high: SyntaxNode): boolean {
  const isBound = ({ parent }: SyntaxNode): boolean =>
    /^[<>]=?$/.test(parent?.childForFieldName('operator')?.type ?? '');
  return byteOf(low) < byteOf(high) && (low.nextSibling?.type.startsWith('..') || (isBound(low) && isBound(high)));
}

function byteOf({ text }: SyntaxNode): number {
  return bytesOf(text).charCodeAt(0);
}
