import { count } from '../system/text.js';
import type { ShownValue } from './result.js';

const MOST_BYTES_SHOWN = 600;
const MOST_ARGS_SHOWN = 40;

const ESCAPES: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r', '"': '\\"', '\\': '\\\\' };

/** What a program was given, as pairs of a label and its value. An empty standard input goes without saying. */
export function describeInvocation(parts: ShownValue[]): [label: string, value: string][] {
  const quote = ({ value }: ShownValue): string => quoteBytes(Buffer.from(value, 'hex'), 0, MOST_BYTES_SHOWN);
  const args = parts.filter(({ name }) => name === 'arg');
  const shown = args.slice(0, MOST_ARGS_SHOWN).map(quote).join(' ');
  const more = args.length > MOST_ARGS_SHOWN ? ` … (${count(args.length, 'argument')})` : '';
  const others = parts.filter(({ name, value }) => name !== 'arg' && (name !== 'stdin' || value !== ''));
  return [['args', shown + more || '(none)'], ...others.map((part): [string, string] => [part.name, quote(part)])];
}

/** As a byte string of Rust, since what programs read and write is mostly text. */
export function quoteBytes(bytes: Buffer, from: number, most: number): string {
  const escaped = bytes
    .toString('latin1', from, from + most)
    .replace(/[^ -~]|["\\]/g, (byte) => ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  const [before, after] = [from > 0 ? '…' : '', from + most < bytes.length ? '…' : ''];
  return `${before}"${escaped}"${after}${before || after ? ` (${count(bytes.length, 'byte')})` : ''}`;
}
