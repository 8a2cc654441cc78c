import { parseTree } from '../../corpora/analysis/syntax.js';
import { decodeSource } from '../../system/text.js';
import { bytesOf, numberOf } from '../mine/literals.js';
import { mine } from '../mine/mine.js';
import type { Literal } from './literals.js';
import { type Original, textOf } from './original.js';

type InC = { numbers: Set<bigint>; floats: Set<number>; text: string; bytes: string };

const known = new WeakMap<Original['corpus'], InC>();

/** Whether the C has this value, or one next to it, in any of the ways that it could be spelled there. */
export function isInC(original: Original, value: Literal): boolean {
  const inC = known.get(original.corpus) ?? literalsOfC(original);
  known.set(original.corpus, inC);
  const { numbers, floats, text, bytes } = inC;
  const has = (number: bigint): boolean => [number, -number].some((each) => numbers.has(BigInt.asIntN(64, each)));
  if (typeof value === 'number') return floats.has(Math.abs(value)) || (Number.isInteger(value) && has(BigInt(value)));
  if (typeof value === 'bigint') return [value - 1n, value, value + 1n, BigInt.asUintN(32, value)].some(has);
  // `getopt` is given its options without their dashes.
  if (text.includes(value.toLowerCase().replace(/^--?(.+?)=?$/, '$1')) || bytes.includes(value)) return true;
  const raw = Buffer.from(value, 'latin1');
  const asNumbers = [raw.toString('hex'), Buffer.from(raw).reverse().toString('hex')];
  if (raw.length <= 8 && asNumbers.some((hex) => has(BigInt(`0x${hex}`)))) return true;
  // A magic number may be checked byte by byte.
  return (
    raw.length > 2 && raw.length <= 8 && new Set(raw).size === raw.length && raw.every((byte) => has(BigInt(byte)))
  );
}

function literalsOfC(original: Original): InC {
  const text = textOf(original);
  const tokens = text.match(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<![\w.])\.?\d(?:[eE][-+]|[\w.])*/gs) ?? [];
  const values = tokens.map((token) => {
    if (!/^["']/.test(token)) return numberOf(token, 'c');
    return token.startsWith('"') ? bytesOf(token) : BigInt(bytesOf(token).charCodeAt(0) || 0);
  });
  const trees = original.corpus.files.map(({ content }) => parseTree(decodeSource(content)));
  const folded = mine((types) => trees.flatMap((tree) => tree.descendantsOfType(types)), {
    language: 'c',
    named: new Map(),
  });
  const integers = values.filter((value) => typeof value === 'bigint').map((value) => BigInt.asIntN(64, value));
  return {
    numbers: new Set([...integers, ...folded.numbers]),
    floats: new Set(values.filter((value) => typeof value === 'number')),
    text: text.toLowerCase(),
    bytes: values.map((value) => (typeof value === 'string' ? value : String.fromCharCode(Number(value)))).join(''),
  };
}
