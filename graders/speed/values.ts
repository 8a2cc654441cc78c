import { createCipheriv } from 'node:crypto';
import { type Choose, fillerOf } from '../../corpora/template.js';
import type { Part, Workload } from '../../corpora/workloads.js';
import { groupBy } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { sha256 } from '../../system/hash.js';

/** A probe may draw one name many times in an input, so a short value has this many fillings to pick from. */
const SHORT = { fillings: 1024, bytes: 64 << 10 };

/** What the runtime's trace holds, with room for the names. */
const MOST_BYTES = 32 << 20;

export const TOO_LARGE = 'its inputs come to more than 32 MiB. Ask for fewer';

/** For each named draw, a value for each input. They are the same on every run. */
export function valuesOf({ inputs, parts: all }: Workload): Map<string, Buffer[]> {
  let allBytes = 0;
  const listOf = (draw: string, parts: Part[]): Buffer[] => {
    const choose = chooserFor(draw);
    const makers = parts.map((part) => makerOf(part, choose));
    const values: Buffer[] = [];
    for (let bytes = 0; values.length < inputs || (values.length < SHORT.fillings && bytes < SHORT.bytes); ) {
      const value = Buffer.concat(makers.map((make) => make(values.length)));
      values.push(value);
      bytes += value.length;
      allBytes += value.length;
      if (allBytes > MOST_BYTES) throw new InputError(TOO_LARGE);
    }
    return values;
  };
  return new Map([...groupBy(all, ({ draw }) => draw)].map(([draw, parts]) => [draw, listOf(draw, parts)]));
}

/** Gives a part's bytes for the input of that index. */
function makerOf({ kind, content, size }: Part, choose: Choose): (index: number) => Uint8Array {
  if (kind === 'file') return (index) => (size === undefined ? content : pieceOf(content, index * size, size));
  const encoding = kind === 'hex' ? 'hex' : 'utf8';
  const template = Buffer.from(content).toString();
  const fill = fillerOf(kind === 'hex' ? template.replace(/\s/g, '') : template, choose);
  return () => {
    const fillings = [fill()];
    for (let room = (size ?? 0) - Buffer.byteLength(fillings.join(''), encoding); room > 0; ) {
      const next = fill();
      // An empty filling counts as a byte, so that this ends.
      room -= Math.max(1, Buffer.byteLength(next, encoding));
      if (room >= 0) fillings.push(next);
    }
    return Buffer.from(fillings.join(''), encoding);
  };
}

/** After its end, the file starts again. */
function pieceOf(file: Uint8Array, start: number, size: number): Buffer {
  const offset = start % file.length;
  const head = file.subarray(offset, offset + size);
  return Buffer.concat([head, Buffer.alloc(size - head.length, file)]);
}

/** Choices that follow from the seed alone, as a stream cipher's noise does. */
function chooserFor(seed: string): Choose {
  const cipher = createCipheriv('aes-256-ctr', Buffer.from(sha256(seed), 'hex'), Buffer.alloc(16));
  let [noise, used] = [Buffer.alloc(0), 0];
  return (count) => {
    if (used === noise.length) [noise, used] = [cipher.update(Buffer.alloc(6 * 1024)), 0];
    used += 6;
    return Math.floor((noise.readUIntLE(used - 6, 6) / 2 ** 48) * count);
  };
}
