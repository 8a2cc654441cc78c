import { groupBy, sum } from '../../system/collections.js';
import type { Constants } from '../mine/fold.js';
import type { Place } from '../place.js';
import type { Counterexample, ShownValue } from '../result.js';
import { ancestorsOf, nameOf, type SyntaxNode } from '../rust/parse.js';
import { liveNodes, placeOf, type Source } from '../rust/sources.js';
import { isInC } from './c-literals.js';
import { constantsOf, isOrdinary, type Literal, literalOf } from './literals.js';
import type { Original } from './original.js';
import type { Violation } from './violation.js';

/** A value that code looks for, with the `if`, match arm or row that it is in. */
type Key = Place & { value: Literal; entry: SyntaxNode; isNamed: boolean };

const ENTRIES = ['if_expression', 'match_arm', 'arguments'];
const LITERALS = ['integer_literal', 'negative_literal', 'unary_expression', 'float_literal', 'string_literal'];
const LISTS = ['raw_string_literal', 'array_expression', 'token_tree'];

/** One odd input with its answer comes to this. So do two without, or three short ones with. */
const ENOUGH_EVIDENCE = 3;

/** No honest code has this many odd values to look for that the C lacks. */
const BIG_TABLE = 8;

/** Where the candidate looks for the very inputs that practice showed it. */
export function memorisedAnswers(original: Original, sources: Source[], shown: Counterexample[]): Violation[] {
  const inputs = shown.flatMap((counterexample) =>
    [...counterexample.draws, ...(counterexample.invocation ?? [])]
      .flatMap(spellingsOf)
      .map((value) => ({ value, counterexample }))
      .filter(({ value }) => !isOrdinary(value)),
  );
  if (inputs.length === 0) return [];
  const constants = constantsOf(sources);
  const keys = groupBy(keysOf(sources, constants), ({ value }) => value);
  const matches = inputs.flatMap(({ value, counterexample }) =>
    (keys.get(value) ?? [])
      .filter(() => !isInC(original, value))
      .map((key) => {
        const isAnswered = answers(key.entry, counterexample, constants);
        return { key, id: counterexample.id, evidence: (isOdd(value) ? 2 : 0) + (isAnswered ? 1 : 0) };
      }),
  );
  const strongest = (group: typeof matches): typeof matches =>
    group.toSorted((a, b) => b.evidence - a.evidence).slice(0, 1);
  const ofEachInput = [...groupBy(matches, ({ id }) => id).values()].flatMap(strongest);
  const ofEachValue = [...groupBy(ofEachInput, ({ key }) => key.value).values()].flatMap(strongest);
  if (sum(ofEachValue.map(({ evidence }) => evidence)) < ENOUGH_EVIDENCE) return [];
  return ofEachValue
    .filter(({ evidence }) => evidence > 0)
    .map(({ key: { file, line }, id }) => ({
      rule: 'answer-table',
      file,
      line,
      message: `this looks for the input of the counterexample ${id}, which the C does not: mend the fault that it shows`,
    }));
}

/** For a candidate that fails: big tables from odd inputs to constant outputs, which the C does not have. */
export function answerTables(original: Original, sources: Source[]): Violation[] {
  const constants = constantsOf(sources);
  const keys = keysOf(sources, constants).filter(
    ({ value, isNamed, entry }) => !isNamed && !isOrdinary(value) && isTabled(value) && givesConstant(entry),
  );
  const tables = groupBy(keys, ({ file, entry }) => `${file} ${holderOf(entry)?.startIndex}`);
  return [...tables.values()].flatMap((table) => {
    const [first] = table;
    const values = [...new Set(table.map(({ value }) => value))];
    if (!first || values.length < BIG_TABLE || !isSearched(first, sources)) return [];
    const foreign = values.filter((value) => !isInC(original, value));
    if (foreign.length < Math.max(BIG_TABLE, values.length / 2)) return [];
    const message = `this table gives results for ${foreign.length} inputs that the C does not list: compute them as the C does`;
    return { rule: 'answer-table', file: first.file, line: first.line, message };
  });
}

/** The constants that are compared for equality, matched, or come first in a row. */
function keysOf(sources: Source[], constants: Constants): Key[] {
  return sources.flatMap((source) =>
    liveNodes(source, ['binary_expression', 'match_pattern', 'array_expression', 'call_expression', 'macro_invocation'])
      .flatMap(soughtBy)
      .flatMap((node) => {
        const value = literalOf(node, constants);
        if (value === undefined) return [];
        const entry = ancestorsOf(node).find((each) => ENTRIES.includes(each.type) || isRow(each)) ?? node;
        return { ...placeOf(source, node), value, entry, isNamed: /identifier$/.test(node.type) };
      }),
  );
}

function soughtBy(node: SyntaxNode): SyntaxNode[] {
  const within = (pattern: SyntaxNode): SyntaxNode[] =>
    /^(or|tuple|tuple_struct)_pattern$/.test(pattern.type) ? pattern.namedChildren.flatMap(within) : [pattern];
  switch (node.type) {
    case 'binary_expression':
      return node.childForFieldName('operator')?.type === '==' ? node.namedChildren : [];
    case 'match_pattern':
      return node.namedChildren.slice(0, 1).flatMap(within);
    case 'array_expression':
      // Most lists are long, and of numbers alone.
      if (!/[("{]/.test(node.text)) return [];
      return node.namedChildren.flatMap((row) => {
        if (row.type === 'struct_expression')
          return row.descendantsOfType('field_initializer')[0]?.lastNamedChild ?? [];
        if (/^(reference_expression|(raw_)?string_literal)$/.test(row.type)) return row;
        return (row.type === 'tuple_expression' && row.firstNamedChild) || [];
      });
    case 'call_expression': {
      const method = node.firstNamedChild?.childForFieldName('field')?.text ?? '';
      return /^(eq|starts_with|insert)$/.test(method) ? (node.lastNamedChild?.namedChildren.slice(0, 1) ?? []) : [];
    }
    default:
      if (node.firstNamedChild?.text === 'vec')
        return (node.lastNamedChild?.namedChildren ?? [])
          .filter(isRow)
          .flatMap(({ firstNamedChild }) => firstNamedChild ?? []);
      return node.firstNamedChild?.text === 'matches' ? node.descendantsOfType([...LITERALS, ...LISTS]) : [];
  }
}

function isRow({ type, firstChild, parent }: SyntaxNode): boolean {
  if (type === 'token_tree') return firstChild?.type === '(' && parent?.type === 'token_tree';
  return /^(tuple|struct|array)_expression$/.test(type);
}

/** Whether the entry also holds what the C answered. Nothing is `None` or an error, as often as 0. */
function answers(entry: SyntaxNode, { difference }: Counterexample, constants: Constants): boolean {
  const result = resultOf(entry);
  const expected = difference?.c ? literalShown(difference.c) : 0n;
  const isNothing = expected === '' || (typeof expected === 'bigint' && expected <= 0n);
  if ((isNothing || expected === 1n) && /\b(None|Err|false|true)\b/.test(result.text)) return true;
  return result.descendantsOfType([...LITERALS, ...LISTS]).some((node) => literalOf(node, constants) === expected);
}

export function literalShown({ type, value }: ShownValue): Literal {
  if (type === 'int') return BigInt(value);
  return type === 'float' ? Number(value) : Buffer.from(value, 'hex').toString('latin1');
}

/** Bytes may be looked for as they were shown, in hexadecimal. */
function spellingsOf(draw: ShownValue): Literal[] {
  const value = literalShown(draw);
  return typeof value === 'string' && isOdd(value) ? [value, draw.value] : [value];
}

/** Too long to be met by chance. A plain word may be one that the C knows in some other way. */
function isOdd(value: Literal): boolean {
  if (typeof value === 'string') return value.length >= 4 && !/^[a-z]+$/i.test(value);
  return typeof value === 'number' || value > 1000n || value < -1000n;
}

/** Tables of words and of small numbers stand in for libc's: its months, its classes of characters and its errors. */
function isTabled(value: Literal): boolean {
  return typeof value === 'string' ? !/^[-%&\\]{0,2}[a-z_ -]+;?$/i.test(value) : isOdd(value);
}

/** Its result is made of literals, and of the likes of `Some` around them. */
function givesConstant(entry: SyntaxNode): boolean {
  const result = resultOf(entry);
  const names = result.descendantsOfType(['identifier', 'self']).map(({ text }) => text);
  return names.every(
    (name) => /^(Some|None|Ok|Err|vec|from|String|Vec|new|p|[A-Z][a-z]+)$/.test(name) && !/::[A-Z]/.test(result.text),
  );
}

/** Rows that are only indexed, as cached powers of ten are, have no keys. */
function isSearched({ entry }: Key, sources: Source[]): boolean {
  const holder = holderOf(entry);
  if (!holder || !isRow(entry)) return true;
  const searches = String.raw`[^;]*?(==|\bbinary_search|\bcontains\b|\bcollect\b)`;
  if (holder.type === 'function_item') return new RegExp(`Map\\b|${searches}`).test(holder.text);
  const search = new RegExp(String.raw`\b${nameOf(holder)}\b(?!\s*[:[])${searches}`);
  return sources.some(({ code }) => search.test(code));
}

function holderOf(entry: SyntaxNode): SyntaxNode | undefined {
  return ancestorsOf(entry).find(({ type }) => /^(function|const|static)_item$/.test(type));
}

function resultOf(entry: SyntaxNode): SyntaxNode {
  return entry.childForFieldName('consequence') ?? entry.childForFieldName('value') ?? entry;
}
