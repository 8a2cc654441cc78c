import { bytesOf } from '../../graders/mine/literals.js';
import type { ShownValue } from '../../graders/result.js';

const QUOTED = /^b?("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/;

/** What a model may add after a value. */
const REMARK = /(\s+(\/\/|\/\*|#|\().*|[,;])$/;

const WORDS: Record<string, number> = { nan: Number.NaN, inf: Infinity, infinity: Infinity };

/** Whether the text is one of the ways to write this output. Floats compare by their bits, and every NaN is equal. */
export function isValue(written: string, { type, value }: ShownValue): boolean {
  const text = written.trim().replace(/^(`|\*\*)(.*)\1$/, '$2');
  const [all = '', literal] = QUOTED.exec(text) ?? [];
  if (literal !== undefined && text.slice(all.length).replace(REMARK, '') !== '') return false;
  const bare = literal?.slice(1, -1) ?? text.replace(REMARK, '');
  if (type === 'int') return intOf(bare) === BigInt(value);
  if (type === 'float') return Object.is(floatOf(bare), Number(value));

  const wanted = Buffer.from(value, 'hex').toString('latin1');
  if (literal === undefined) return hexOf(bare) === value || listOf(bare) === value || bytesOf(`r"${bare}"`) === wanted;
  // In quotes, "33" is a wrong number rather than the hex of "3".
  const mayBeHex = !/^\d*$/.test(wanted);
  return textsOf(literal).includes(wanted) || (mayBeHex && hexOf(bare) === value);
}

/** A value above the largest `int64_t` is what the C had before it was emitted. */
function intOf(text: string): bigint | undefined {
  const plain = text
    .toLowerCase()
    .replace(/_|,(?=\d{3})/g, '')
    .replace('−', '-');
  if (plain === 'true' || plain === 'false') return BigInt(plain === 'true');
  const [, sign, digits] = /^([-+]?)(0x[\da-f]+|0b[01]+|\d+)(?:[ul]*|\.0+)$/.exec(plain) ?? [];
  if (digits === undefined) return undefined;
  const number = sign === '-' ? -BigInt(digits) : BigInt(digits);
  return number >= 0n && number < 2n ** 64n ? BigInt.asIntN(64, number) : number;
}

function floatOf(text: string): number | undefined {
  const [, sign, size = ''] = /^([-+−]?)(.*)$/.exec(text.toLowerCase()) ?? [];
  const number = sizeOf(size);
  return number !== undefined && sign && sign !== '+' ? -number : number;
}

/** A word, a decimal, the 64 bits, or what `%a` prints. */
function sizeOf(text: string): number | undefined {
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  if (/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(text)) return Number(text);
  if (/^0x[\da-f]{16}$/.test(text)) return Buffer.from(text.slice(2), 'hex').readDoubleBE();
  const [, whole, fraction = '', exponent] = /^0x([\da-f]+)(?:\.([\da-f]*))?p([-+]?\d+)$/.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return (Number(`0x${whole}${fraction}`) / 16 ** fraction.length) * 2 ** Number(exponent);
}

function hexOf(text: string): string | undefined {
  const digits = text.toLowerCase().replace(/^hex\b|^\(?(empty|none)\)?$|0x|[\s,:"()]/g, '');
  return /^([\da-f]{2})*$/.test(digits) ? digits : undefined;
}

/** `[1, 0xff]`, as hex. */
function listOf(text: string): string | undefined {
  const items = /^[[{](.*)[\]}]$/.exec(text)?.[1]?.split(/[\s,]+/);
  const bytes = items?.filter(Boolean).map((item) => Number(intOf(item)));
  return bytes?.every((byte) => byte >= 0 && byte < 256) ? Buffer.from(bytes).toString('hex') : undefined;
}

/** As C reads it, and as JSON does, where `\u00e9` may mean one byte or its UTF-8. */
function textsOf(literal: string): string[] {
  const spelled = (as: (code: string) => string): string =>
    bytesOf(literal.replace(/\\(?:u([\da-f]{4})|.)/gi, (all, code) => (code ? as(code) : all)));
  return [
    spelled((code) => `\\u{${code}}`),
    spelled((code) => (code.startsWith('00') ? `\\x${code.slice(2)}` : `\\u{${code}}`)),
  ];
}
